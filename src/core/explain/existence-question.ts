import { cached, groupBy } from '../base/collections'
import type { Key } from '../base/json'
import { callsIn } from '../config/address'
import type { Evaluator } from '../eval/evaluator'
import { expansionOf, keysOf, type Expansion } from '../eval/expansion'
import type { ModuleInstance } from '../eval/module-instance'
import { sourcesOf, type Found } from '../eval/sources'
import { allOf, type Trace } from '../eval/trace'
import { elementOf, keyValue, shapeOf } from '../eval/value'
import { blockInModule } from '../eval/worlds'
import type { NodeKind } from '../graph/types'
import type { Body } from '../hcl/ast'
import type { Instance, InstanceChange } from '../plan/types'
import type { Question } from './blame'
import type { Facts } from './facts'
import { knownSourcesOf } from './flows'
import type { Past } from './pasts'
import { GAP, printOf } from './prints'

const [PRESENT, ABSENT, UNDECLARED] = ['present', 'absent', 'undeclared']

const keySets = new WeakMap<object, Set<Key | undefined>>()

function hasKey(expansion: Expansion, key: Key | undefined): boolean | undefined {
  const keys = keysOf(expansion)
  if (keys && !keySets.has(keys)) keySets.set(keys, new Set(keys))
  return keys && keySets.get(keys)?.has(key)
}

/** Whether a version gives an instance, and what decides that in each call around it and in its block. */
function presenceOf(
  evaluator: Evaluator,
  { module, key, index }: Instance,
): { print: string; deciders: Trace[]; size?: number | undefined } {
  const deciders: Trace[] = []
  let size: number | undefined
  const lacking = (
    scope: ModuleInstance,
    name: string,
    kind: NodeKind,
    body: Body | undefined,
    wanted: Key | undefined,
  ): string | undefined => {
    if (!body) return scope.module.definition ? UNDECLARED : GAP
    const expansion = evaluator.run(() => expansionOf(body, evaluator.contextOf(scope, name, kind)))
    if (!expansion) return wanted === undefined ? undefined : ABSENT
    const entry = typeof wanted === 'string' ? elementOf(expansion.value, wanted) : undefined
    deciders.push(...(entry ? [shapeOf(keyValue(expansion.value, String(wanted), entry))] : []), shapeOf(expansion.value))
    if (kind !== 'module') size = keysOf(expansion)?.length
    const has = hasKey(expansion, wanted)
    return has === undefined ? GAP + printOf(expansion.value) : has ? undefined : ABSENT
  }
  let scope = evaluator.root
  for (const call of callsIn(module)) {
    const print = lacking(scope, `module.${call.name}`, 'module', scope.module.definition?.calls.get(call.name)?.body, call.key)
    if (print) return { print, deciders }
    scope = scope.child(call.name, call.key) ?? scope
  }
  const resource = scope.module.definition?.resources.get(key)
  return { print: lacking(scope, key, resource?.kind ?? 'resource', resource?.body, index) ?? PRESENT, deciders, size }
}

/** Whether a version has the block but not this instance of it. One that is moved may be there under its old address. */
export function lacksInstance(evaluator: Evaluator, change: InstanceChange): boolean {
  return change.previousAddress === undefined && presenceOf(evaluator, change).print === ABSENT
}

const fitting = new WeakMap<Past, Map<string, boolean>>()

/** Whether a version gives a block just the instances that the state has, leaving aside those that were moved, imported or lost. */
function givesInstances(facts: Facts, block: string, evaluator: Evaluator): boolean {
  const dropped = facts.plan.drift.filter((each) => each.block === block && each.action === 'delete' && !facts.changeAt(each.address))
  const instances = [...facts.instancesOf(block), ...dropped].filter(({ deposed }) => !deposed)
  const isExempt = ({ previousAddress, importing, address }: InstanceChange): boolean =>
    previousAddress !== undefined || importing || facts.driftAt(address)?.action === 'delete'
  const presences = instances.filter((each) => !isExempt(each)).map((each) => ({ each, ...presenceOf(evaluator, each) }))
  const sizes = groupBy(
    instances.filter((each) => each.before !== null || isExempt(each)),
    blockInModule,
  )
  return presences.every(({ each, print, size }) => {
    const isApplied = each.before !== null
    return (print === PRESENT) === isApplied && (size ?? 0) <= (sizes.get(blockInModule(each))?.length ?? 0)
  })
}

/** Asks which edits made an instance come or go. */
export function existenceQuestion(facts: Facts, change: InstanceChange): Question {
  const isCreated = change.action === 'create'
  const print = (evaluator: Evaluator): string => {
    const presence = presenceOf(evaluator, change).print
    // A rename whose objects are moved makes no instance.
    const former = presence === UNDECLARED && isCreated ? facts.underFormerName(change) : undefined
    if (former) return presenceOf(evaluator, former).print
    return presence === PRESENT || !change.previousAddress ? presence : presenceOf(evaluator, facts.asApplied(change)).print
  }
  const fitsRest = (past: Past): boolean => {
    const known = fitting.get(past) ?? new Map<string, boolean>()
    fitting.set(past, known)
    return cached(known, change.block, () => givesInstances(facts, change.block, past.evaluator()))
  }
  return {
    block: change.block,
    print,
    // A block that is added with no instances has not made this one.
    finePrint: (evaluator) => print(evaluator).replace(UNDECLARED, ABSENT),
    match(evaluator) {
      const presence = print(evaluator)
      return presence.startsWith(GAP) ? 'unsure' : (presence === PRESENT) === isCreated ? 'no' : 'exact'
    },
    fitsRest,
    sources(evaluator): Found[] {
      const trace = allOf(presenceOf(evaluator, change).deciders.toReversed())
      return evaluator === facts.after ? knownSourcesOf(facts, trace) : sourcesOf(trace, true)
    },
  }
}
