import { preferring } from '../base/collections'
import type { Key } from '../base/json'
import { beginningsOf, blockAddressOf, callsIn, keySuffix, spell } from '../config/address'
import { addressOf } from '../config/references'
import type { SourceEdit } from '../edits/compare'
import type { Evaluator } from '../eval/evaluator'
import { expansionAttributeOf } from '../eval/expansion'
import type { ModuleInstance } from '../eval/module-instance'
import type { Found } from '../eval/sources'
import { attributeOf, blocksOf, type Block } from '../hcl/ast'
import type { Span } from '../hcl/source'
import type { Instance, InstanceChange } from '../plan/types'
import { readsState } from '../roots/readings'
import { reshapingReasons, type Investigators } from './arguments'
import type { Blamed } from './blame'
import { editReasons, isModuleUpgrade, type Ending } from './edit-steps'
import { existenceQuestion } from './existence-question'
import type { Account, Repeated } from './expansions'
import { driftOrigin } from './flows'
import { misleadingMoves } from './moves'
import { directReason, spanKey, type CauseOrigin, type Reason } from './reason'
import { tellUnedited } from './unedited'

export const EMPTY_STATE: CauseOrigin = { key: 'empty', kind: 'state', title: 'The state is empty', sweep: 'first' }
export const DESTROY_OPTION: CauseOrigin = { key: 'destroy', kind: 'state', title: 'The plan was made with -destroy', sweep: 'destroy' }

/** The module instances around an instance, outermost first, each with the call that leads further in. */
function callsAround({ root }: Evaluator, { module }: Instance): { scope: ModuleInstance; name: string; key: Key | undefined }[] {
  const calls = []
  let scope: ModuleInstance | undefined = root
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
export function refactoringOf(evaluator: Evaluator, change: Instance, type: 'moved' | 'removed'): Block | undefined {
  for (const scope of [...callsAround(evaluator, change).map((call) => call.scope), evaluator.scopeAt(change.module)]) {
    const blocks = scope?.module.definition?.[type]
    if (!scope || !blocks?.length) continue
    const rest = change.address.slice(scope.prefix.length)
    const covering = [rest, blockAddressOf(rest)].flatMap(beginningsOf).find((address) => indexOf(blocks).has(address))
    if (covering) return indexOf(blocks).get(covering)
  }
  return undefined
}

const present = (...spans: (Span | undefined)[]): Span[] => spans.filter((span) => span !== undefined)

const isRenameOfBlock = ({ kind, key, holder }: SourceEdit): boolean =>
  kind === 'renamed' && holder.kind === 'declaration' && holder.keys.includes(key)

/** An object that both vanished and left the source has no planned change, so what mirrors it is traced to the edit directly. */
function droppedMirrorReasons({ facts, blame }: Investigators, change: InstanceChange, found: Found[], ending: Ending): Reason[] {
  const mirrored = found.flatMap(({ source }) => (source.kind === 'instances' ? source.address + keySuffix(change.index) : []))
  return [...new Set(change.action === 'create' ? [] : mirrored)].flatMap((address) => {
    const gone = facts.driftAt(address)
    if (gone?.action !== 'delete' || facts.changeAt(address)) return []
    const question = existenceQuestion(facts, gone)
    const verdict = blame.find(question, false)
    const note = `It follows ${address}, which the source no longer gives, and which was already deleted outside Terraform.`
    const sources = (): Found[] => question.sources(facts.after)
    return verdict ? editReasons(facts, blame, change, verdict, sources, { ...ending, note }, { decisive: true }) : []
  })
}

/** Looks for the edits behind an instance that comes or goes, and otherwise tells what is known without them. */
function reasonsFor(team: Investigators, change: InstanceChange, account: Account): Reason[] {
  const { facts, blame } = team
  const { title, why, spans, note, flows = [], found, isStated, mayBeNew } = account
  const question = existenceQuestion(facts, change)
  const ending = { why: () => why, fallback: spans[0], spans, note }
  const traced = blame.find(question, flows.length > 0)
  // A rename whose objects are moved neither loses nor makes one.
  const isMoved = (change.action === 'create' ? facts.underFormerName(change) : change.previousAddress) !== undefined
  const isCause = ({ edit }: Blamed): boolean => !isMoved || !isRenameOfBlock(edit)
  const edited = traced && { ...traced, blamed: preferring(traced.blamed, isCause) }
  const upgraded =
    edited?.isProven || flows.length > 0
      ? undefined
      : blame.latest((edit) => isModuleUpgrade(edit) && blame.reach.touches(edit, change.block))
  const verdict = upgraded && (!edited || upgraded.past.depth < edited.past.depth) ? upgraded : edited
  const reasons = verdict && editReasons(facts, blame, change, verdict, () => question.sources(facts.after), ending, { decisive: true })
  if (reasons || flows.length > 0) return [...(reasons ?? []), ...flows]
  const mirrored = found ? droppedMirrorReasons(team, change, found, ending) : []
  if (mirrored.length > 0) return mirrored
  if (found)
    return [
      {
        subject: change,
        decisive: true,
        tell: () => tellUnedited(facts, blame, { subject: change, found, transition: title, ending, mayBeNew }),
      },
    ]

  const tell: Reason['tell'] = () => {
    const hasOldSource = !isStated && !blame.pasts.all().next().done
    const shortfall = hasOldSource ? blame.pasts.shortfall() : undefined
    const remark = hasOldSource ? `No known version of the source gives what the state holds. ${shortfall ?? ''}`.trim() : undefined
    const uncertain = !isStated && (!hasOldSource || shortfall !== undefined)
    const origin: CauseOrigin = {
      key: spans[0] ? spanKey(spans[0]) : title,
      kind: hasOldSource ? 'state' : 'edit',
      title,
      span: spans[0],
      uncertain,
    }
    return directReason(change, origin, why, [remark, note].filter(Boolean).join(' ') || undefined, spans).tell()
  }
  return [{ subject: change, decisive: true, tell }]
}

export function creationReasons(team: Investigators, change: InstanceChange, isFirstApply: boolean): Reason[] {
  const { facts } = team
  const resource = facts.declarationOf(change)?.resource
  const header = resource?.header
  if (facts.driftAt(change.address)?.action === 'delete') {
    const origin = { ...driftOrigin(change.address, header), title: `${change.address} was deleted or altered outside Terraform` }
    const note = 'Something outside Terraform deleted or altered it after the last apply.'
    const reshaping = resource ? reshapingReasons(team, change, resource) : []
    return [directReason(change, origin, 'its provider reports that it no longer exists', note), ...reshaping]
  }
  if (isFirstApply) return [directReason(change, EMPTY_STATE, 'nothing has been applied yet', undefined, present(header))]
  return reasonsFor(team, change, accountOfCreation(team, change, header))
}

function accountOfCreation({ facts, expansions }: Investigators, change: InstanceChange, header: Span | undefined): Account {
  const readsAnotherRoot = ({ source }: Found): boolean => {
    const read = source.kind === 'attribute' ? facts.plan.priorState.get(source.instance) : undefined
    return read !== undefined && readsState(facts.declarationOf(read)?.resource)
  }
  /** A block with no instances yet may itself be new, so its expansion is taken for the cause only where another root decides it. */
  const expanded = (repeated: Repeated, key: Key | undefined, otherwise: Account): Account => {
    const account = expansions.account(change, repeated, key)
    return !account
      ? otherwise
      : repeated.oldKeys.length > 0
        ? account
        : account.found?.some(readsAnotherRoot)
          ? { ...account, mayBeNew: true }
          : { ...otherwise, spans: [...otherwise.spans, ...account.spans], flows: account.flows }
  }
  for (const { scope, name, key } of callsAround(facts.after, change)) {
    const call = expansions.callOf(scope, name)
    if (expansions.oldModuleKeys(scope, name).has(key) || !call) continue
    const address = `${scope.prefix}module.${name}${keySuffix(key)}`
    const spans = present(scope.module.definition?.calls.get(name)?.header, header)
    const account = expanded(call, key, {
      title: `${blockAddressOf(address)} is new to the state`,
      why: `nothing in ${address} exists yet`,
      spans,
    })
    // A module instance is in the state only through its resources, so what comes may be the first of them.
    const own = expansions.resourceOf(change)
    const inner = own && expansions.account(change, own, change.index)?.flows
    return { ...account, flows: account.flows?.length ? account.flows : inner }
  }
  const repeated = expansions.resourceOf(change)
  if (
    repeated &&
    (repeated.wasSingle || repeated.oldKeys.length > 0) &&
    isRekeyed(repeated.body, repeated.wasSingle ? undefined : repeated.oldKeys[0])
  )
    return rekeyed(change.block, expansionAttributeOf(repeated.body)?.nameSpan ?? header)
  const fresh = {
    title: `${change.block} is new to the state`,
    why: 'it is in the source but not yet in the state',
    spans: present(header),
  }
  return repeated ? expanded(repeated, change.index, fresh) : fresh
}

export function deletionReasons(team: Investigators, change: InstanceChange): Reason[] {
  const { facts } = team
  const header = facts.declarationOf(change)?.resource.header
  if (change.deposed) {
    const origin: CauseOrigin = {
      key: `deposed ${change.address}`,
      kind: 'state',
      title: `An old ${change.address} was left behind`,
      span: header,
    }
    const note = 'That apply created the new object but did not get to destroy this one.'
    return [directReason(change, origin, `this is its old object (deposed ${change.deposed}), left from an earlier replacement`, note)]
  }
  const account = accountOfDeletion(team, change)
  if (account) {
    const why = `${change.previousAddress} is moved to it, but the source gives no such instance`
    const moves = misleadingMoves(facts, team.blame, change, why)
    return reasonsFor(team, change, moves.length > 0 ? { ...account, flows: [...(account.flows ?? []), ...moves] } : account)
  }
  return facts.onlyDestroys ? [directReason(change, DESTROY_OPTION, 'the plan was made with -destroy', undefined, present(header))] : []
}

/** Plan JSON does not name its mode, but only this one destroys what the source still asks for. */
export function isDestroyPlan(team: Investigators): boolean {
  const { onlyDestroys, pending } = team.facts
  return onlyDestroys && pending.some((change) => change.action === 'delete' && !change.deposed && !accountOfDeletion(team, change))
}

function accountOfDeletion({ facts, expansions }: Investigators, change: InstanceChange): Account | undefined {
  const { resource } = facts.declarationOf(change) ?? {}
  const removed = resource ? undefined : refactoringOf(facts.after, change, 'removed')
  if (removed) {
    const destroy = blocksOf(removed.body, 'lifecycle').flatMap(({ body }) => attributeOf(body, 'destroy') ?? [])
    const note = change.action === 'delete' ? 'With destroy = false, Terraform would forget it and leave it standing.' : undefined
    const spans = [...destroy, attributeOf(removed.body, 'from') ?? removed.header]
    return { title: `A removed block names ${change.block}`, why: 'a removed block names it', note, spans, isStated: true }
  }
  const moved = change.previousAddress && !resource ? refactoringOf(facts.after, change, 'moved') : undefined
  if (moved) {
    const why = `${change.previousAddress} is moved to it, but no such block exists`
    return { title: 'A moved block leads nowhere', why, spans: present(attributeOf(moved.body, 'to')), isStated: true }
  }
  for (const { scope, name, key } of callsAround(facts.after, change)) {
    const call = expansions.callOf(scope, name)
    const address = `${scope.module.prefix}module.${name}`
    if (!call) {
      const note = 'If it was renamed, a moved block keeps what it holds.'
      return { title: `${address} is gone from the source`, why: `the call of ${address} is gone`, spans: [], note }
    }
    if (isRekeyed(call.body, key))
      return rekeyed(address, expansionAttributeOf(call.body)?.nameSpan ?? scope.module.definition?.calls.get(name)?.header)
    if (!(expansions.has(call, key) ?? change.reason !== 'delete_because_no_module')) return expansions.account(change, call, key)
  }
  const repeated = expansions.resourceOf(change)
  if (!resource || !repeated)
    return {
      title: `${change.block} is gone from the source`,
      why: 'its block is gone',
      spans: [],
      note: 'If it was renamed, a moved block keeps it.',
    }
  if (isRekeyed(resource.body, change.index)) return rekeyed(change.block, expansionAttributeOf(resource.body)?.nameSpan ?? resource.header)
  return change.reason || expansions.has(repeated, change.index) === false ? expansions.account(change, repeated, change.index) : undefined
}

function isRekeyed(body: Block['body'], key: Key | undefined): boolean {
  return expansionAttributeOf(body)?.name !== (key === undefined ? undefined : typeof key === 'number' ? 'count' : 'for_each')
}

function rekeyed(address: string, span: Span | undefined): Account {
  return {
    title: `${address} changes between count, for_each and a single instance`,
    why: 'the source gives the block another kind of key than the state has',
    spans: present(span),
    note: 'A moved block would keep the old object.',
  }
}
