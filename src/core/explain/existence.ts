import type { Key } from '../base/json'
import { beginningsOf, blockAddressOf, callsIn, keySuffix, spell } from '../config/address'
import { addressOf } from '../config/references'
import { expansionAttributeOf } from '../eval/expansion'
import type { ModuleInstance } from '../eval/module-instance'
import { attributeOf, blocksOf, type Block } from '../hcl/ast'
import type { Span } from '../hcl/source'
import type { InstanceChange } from '../plan/types'
import type { Investigators } from './arguments'
import type { Facts } from './facts'
import { driftOrigin } from './flows'
import { directReason, spanKey, type CauseOrigin, type Reason } from './reason'

const edit = (title: string, span: Span | undefined): CauseOrigin => ({ key: span ? spanKey(span) : title, kind: 'edit', title, span })

/** The module instances around an instance, outermost first, each with the call that leads further in. */
function callsAround({ after }: Facts, { module }: InstanceChange): { scope: ModuleInstance; name: string; key: Key | undefined }[] {
  const calls = []
  let scope: ModuleInstance | undefined = after.root
  for (const { name, key } of callsIn(module)) {
    if (scope) calls.push({ scope, name, key })
    scope = scope?.child(name, key)
  }
  return calls
}

const byAddress = new WeakMap<Block[], Map<string, Block>>()

/** `moved` blocks by their `to`, or `removed` blocks by their `from`. A large refactoring has thousands. */
function indexOf(blocks: Block[]): Map<string, Block> {
  const entryOf = (block: Block): [string, Block][] => {
    const expression = attributeOf(block.body, block.type === 'moved' ? 'to' : 'from')?.expression
    const traversal = expression && addressOf(expression)
    return traversal ? [[spell(traversal), block]] : []
  }
  const index = byAddress.get(blocks) ?? new Map(blocks.flatMap(entryOf))
  byAddress.set(blocks, index)
  return index
}

/** The narrowest `moved` or `removed` block that covers an instance, in the outermost module that has one. */
export function refactoringOf(facts: Facts, change: InstanceChange, type: 'moved' | 'removed'): Block | undefined {
  for (const scope of [...callsAround(facts, change).map((call) => call.scope), facts.after.scopeAt(change.module)]) {
    const blocks = scope?.module.definition?.[type]
    if (!scope || !blocks?.length) continue
    const rest = change.address.slice(scope.prefix.length)
    const covering = [rest, blockAddressOf(rest)].flatMap(beginningsOf).find((address) => indexOf(blocks).has(address))
    if (covering) return indexOf(blocks).get(covering)
  }
  return undefined
}

export function creationReasons({ facts, expansions }: Investigators, change: InstanceChange, isFirstApply: boolean): Reason[] {
  const header = facts.declarationOf(change)?.resource.header
  if (facts.driftAt(change.address)?.action === 'delete') {
    const origin = { ...driftOrigin(change.address, header), title: `${change.address} was deleted or altered outside Terraform` }
    return [
      directReason(
        change,
        origin,
        'its provider reports that it no longer exists',
        'Something outside Terraform deleted or altered it after the last apply.',
      ),
    ]
  }
  const headers = header ? [header] : []
  if (isFirstApply)
    return [
      directReason(
        change,
        { key: 'empty', kind: 'state', title: 'The state is empty' },
        'nothing has been applied yet',
        undefined,
        headers,
      ),
    ]

  for (const { scope, name, key } of callsAround(facts, change)) {
    const oldKeys = expansions.oldModuleKeys(scope, name)
    const call = expansions.callOf(scope, name)
    if (oldKeys.has(key) || !call) continue
    if (key !== undefined && (call.oldKeys.length > 0 || expansions.isSwitchedOn(call))) return expansions.reasons(change, call, key)
    const address = `${scope.prefix}module.${name}${keySuffix(key)}`
    const origin = edit(`${blockAddressOf(address)} is new to the state`, scope.module.definition?.calls.get(name)?.header)
    return [
      directReason(change, origin, `nothing in ${address} exists yet`, undefined, [...(origin.span ? [origin.span] : []), ...headers]),
    ]
  }
  const repeated = expansions.resourceOf(change)
  if (
    repeated &&
    (repeated.wasSingle || repeated.oldKeys.length > 0) &&
    isRekeyed(repeated.body, repeated.wasSingle ? undefined : repeated.oldKeys[0])
  ) {
    return rekeyed(change, change.block, expansionAttributeOf(repeated.body)?.nameSpan ?? header)
  }
  if (repeated && change.index !== undefined && (repeated.oldKeys.length > 0 || expansions.isSwitchedOn(repeated))) {
    return expansions.reasons(change, repeated, change.index)
  }
  const expansion = repeated && expansionAttributeOf(repeated.body)
  return [
    directReason(change, edit(`${change.block} is new to the state`, header), 'it is in the source but not yet in the state', undefined, [
      ...headers,
      ...(expansion ? [expansion.nameSpan] : []),
    ]),
  ]
}

export function deletionReasons({ facts, expansions }: Investigators, change: InstanceChange): Reason[] {
  const { resource } = facts.declarationOf(change) ?? {}
  if (change.deposed) {
    const origin: CauseOrigin = {
      key: `deposed ${change.address}`,
      kind: 'state',
      title: `An old ${change.address} was left behind`,
      span: resource?.header,
    }
    return [
      directReason(
        change,
        origin,
        'this is its old object, left from an earlier replacement',
        'That apply created the new object but did not get to destroy this one.',
      ),
    ]
  }
  const removed = refactoringOf(facts, change, 'removed')
  if (removed && !resource) {
    const destroy = blocksOf(removed.body, 'lifecycle').flatMap(({ body }) => attributeOf(body, 'destroy') ?? [])
    const note = change.action === 'delete' ? 'With destroy = false, Terraform would forget it and leave it standing.' : undefined
    const spans = [...destroy, attributeOf(removed.body, 'from') ?? removed.header]
    return [directReason(change, edit(`A removed block names ${change.block}`, spans[0]), 'a removed block names it', note, spans)]
  }
  const moved = change.previousAddress && !resource ? refactoringOf(facts, change, 'moved') : undefined
  if (moved)
    return [
      directReason(
        change,
        edit('A moved block leads nowhere', attributeOf(moved.body, 'to')),
        `${change.previousAddress} is moved to it, but no such block exists`,
      ),
    ]

  for (const { scope, name, key } of callsAround(facts, change)) {
    const call = expansions.callOf(scope, name)
    const address = `${scope.module.prefix}module.${name}`
    if (!call)
      return [
        directReason(
          change,
          edit(`${address} is gone from the source`, undefined),
          `the call of ${address} is gone`,
          'If it was renamed, a moved block keeps what it holds.',
        ),
      ]
    if (isRekeyed(call.body, key))
      return rekeyed(change, address, expansionAttributeOf(call.body)?.nameSpan ?? scope.module.definition?.calls.get(name)?.header)
    if (!(expansions.has(call, key) ?? change.reason !== 'delete_because_no_module')) return expansions.reasons(change, call, key)
  }
  const repeated = expansions.resourceOf(change)
  if (!resource || !repeated) {
    return [
      directReason(
        change,
        edit(`${change.block} is gone from the source`, undefined),
        'its block is gone',
        'If it was renamed, a moved block keeps it.',
      ),
    ]
  }
  const enabled = blocksOf(resource.body, 'lifecycle').flatMap(({ body }) => attributeOf(body, 'enabled') ?? [])
  if (change.reason === 'delete_because_enabled_false')
    return [directReason(change, edit(`${change.block} is disabled`, enabled[0]), 'enabled is false')]
  if (isRekeyed(resource.body, change.index))
    return rekeyed(change, change.block, expansionAttributeOf(resource.body)?.nameSpan ?? resource.header)
  if (change.reason || expansions.has(repeated, change.index) === false) return expansions.reasons(change, repeated, change.index)
  return facts.onlyDestroys
    ? [
        directReason(
          change,
          { key: 'destroy', kind: 'state', title: 'The plan was made with -destroy' },
          'the plan was made with -destroy',
          undefined,
          [resource.header],
        ),
      ]
    : []
}

function isRekeyed(body: Block['body'], key: Key | undefined): boolean {
  return expansionAttributeOf(body)?.name !== (key === undefined ? undefined : typeof key === 'number' ? 'count' : 'for_each')
}

function rekeyed(change: InstanceChange, address: string, span: Span | undefined): Reason[] {
  const origin = edit(`${address} changes between count, for_each and a single instance`, span)
  return [
    directReason(
      change,
      origin,
      'the source gives the block another kind of key than the state has',
      'A moved block would keep the old object.',
    ),
  ]
}
