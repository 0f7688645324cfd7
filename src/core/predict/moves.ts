import { append, cached } from '../base/collections'
import { beginningsOf, spell } from '../config/address'
import { addressOf } from '../config/references'
import type { Configuration, ModuleDefinition, ModuleNode } from '../config/types'
import { attributeOf, type Block } from '../hcl/ast'
import { instanceAt } from '../plan/instance-address'
import type { Instance, InstanceChange } from '../plan/types'
import type { Basis } from './basis'

/** Longer chains of `moved` blocks are a loop, which Terraform refuses. */
const MAX_MOVES = 64

/** An object in the state, at the address that today's `moved` blocks give it. */
export interface Held {
  at: Instance
  /** Its address in the state. */
  from: string
  planned: InstanceChange
}

const statements = new WeakMap<ModuleDefinition, Map<string, string>>()

function statementsOf(definition: ModuleDefinition): Map<string, string> {
  const endOf = ({ body }: Block, name: string): string => {
    const expression = attributeOf(body, name)?.expression
    const traversal = expression && addressOf(expression)
    return traversal ? spell(traversal) : ''
  }
  return cached(statements, definition, () => new Map(definition.moved.map((block) => [endOf(block, 'from'), endOf(block, 'to')])))
}

function movedOnce(address: string, root: ModuleNode): string | undefined {
  let prefix = ''
  for (let module: ModuleNode | undefined = root; module?.definition;) {
    const rest = address.slice(prefix.length)
    const moves = statementsOf(module.definition)
    for (const from of moves.size > 0 ? beginningsOf(rest) : []) {
      const [to, tail] = [moves.get(from), rest.slice(from.length)]
      // With a key on either side, a block moves one instance and not all of them.
      if (to && !(tail.startsWith('[') && to.endsWith(']'))) return prefix + to + tail
    }
    const [call, name = ''] = /^module\.([^.[]+)(?:\[(?:\d+|"(?:[^"\\]|\\.)*")\])?\./.exec(rest) ?? []
    prefix += call ?? ''
    module = module.children.get(name)
  }
  return undefined
}

/** The objects in the state, by the block that they belong to today. */
export function heldByBlock({ byAddress }: Basis, { root, modules }: Configuration): Map<string, Held[]> {
  const objects = Array.from(byAddress.values(), ({ change }) => change).filter(
    ({ before, key }) => before !== null && !key.startsWith('data.'),
  )
  const hasMoves = modules.some(({ definition }) => definition?.moved.length)
  const taken = new Set(hasMoves ? objects.map(({ address, previousAddress }) => previousAddress ?? address) : [])
  const held = new Map<string, Held[]>()
  for (const planned of objects) {
    const from = planned.previousAddress ?? planned.address
    let address = from
    for (let moves = 0; hasMoves && moves < MAX_MOVES; moves++) {
      const next = movedOnce(address, root)
      // Terraform leaves an object where it is when another holds the new address.
      if (!next || (taken.has(next) && !movedOnce(next, root))) break
      address = next
    }
    const at = address === planned.address ? planned : (instanceAt(address) ?? planned)
    append(held, at.block, { at, from, planned })
  }
  return held
}
