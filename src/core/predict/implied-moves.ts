import { cached } from '../base/collections'
import type { Key } from '../base/json'
import { atLeast } from '../base/version'
import { blockAddressOf, callsIn, keySuffix } from '../config/address'
import { endOf } from '../config/moves'
import type { Configuration, ModuleNode } from '../config/types'
import { expansionAttributeOf } from '../eval/expansion'
import type { Body } from '../hcl/ast'
import type { Instance, Plan } from '../plan/types'

const CALL_OF_RESOURCE = /^((?:module\.[^.]+\.)*module\.[^.]+)\.(?!module\.)[^.]+\.[^.]+$/

/** The blocks and calls at either end of any `moved` block, however old. To name a resource is to name the call that holds it. */
function namedIn(configuration: Configuration): Set<string> {
  const ends = configuration.modules.flatMap(({ prefix, definition }) =>
    (definition?.moved ?? []).flatMap((block) => [prefix + endOf(block, 'from'), prefix + endOf(block, 'to')]),
  )
  return new Set(ends.map(blockAddressOf).flatMap((end) => [end, CALL_OF_RESOURCE.exec(end)?.[1] ?? end]))
}

function keyUnder(body: Body, key: Key | undefined): Key | undefined {
  if (key !== undefined && key !== 0) return key
  const repetition = expansionAttributeOf(body)?.name
  return repetition === 'for_each' ? key : repetition === 'count' ? 0 : undefined
}

/**
 * Where an object goes by itself when its block gains or loses `count`. OpenTofu does the same for a module call. Neither does so for
 * what a `moved` block names, or for what the state holds under another name: `appliedBlock`.
 */
export function impliedMoves(configuration: Configuration, plan: Plan): (at: Instance, appliedBlock: string) => string {
  const movesCalls = plan.flavour === 'tofu' && atLeast(plan.terraformVersion, '1.11')
  const named = namedIn(configuration)
  const modules = new Map<string, { module: ModuleNode | undefined; address: string }>()
  const isFree = (block: string, appliedBlock: string): boolean => `${appliedBlock}.`.startsWith(`${block}.`) && !named.has(block)
  const moduleOf = (instance: string, appliedBlock: string): { module: ModuleNode | undefined; address: string } => {
    let module: ModuleNode | undefined = configuration.root
    let isMoved = false
    const calls: string[] = []
    for (const { name, key } of instance ? callsIn(instance) : []) {
      module = module?.children.get(name)
      const body = movesCalls && module && isFree(module.address, appliedBlock) ? module.call?.body : undefined
      const next = body ? keyUnder(body, key) : key
      isMoved ||= next !== key
      calls.push(`module.${name}${keySuffix(next)}`)
    }
    return { module, address: isMoved ? calls.join('.') : instance }
  }
  return (at, appliedBlock) => {
    const { module, address } = cached(modules, `${at.module} ${appliedBlock}`, () => moduleOf(at.module, appliedBlock))
    const body = isFree(at.block, appliedBlock) ? module?.definition?.resources.get(at.key)?.body : undefined
    const index = body ? keyUnder(body, at.index) : at.index
    return address === at.module && index === at.index ? at.address : `${address && `${address}.`}${at.key}${keySuffix(index)}`
  }
}
