import { ACTIONS, type Action, type Foreseen } from '../base/actions'
import { childOf, marksAny, sameJson, valueAt, type Json, type Mask, type Path } from '../base/json'
import { holdsSecret, isSensitive } from '../eval/marks'
import { outputValue } from '../eval/named'
import { blankIn, isNull, toJson, traceOf } from '../eval/value'
import { printOf } from '../explain/prints'
import type { InstanceChange, Plan, StateInstance, ValueChange } from '../plan/types'
import { draftOf, type Departure } from './draft'
import type { Foresight } from './foresight'
import { AS_PLANNED, fieldsOf, isPending, type Outcome } from './outcome'
import { rootVariable } from './variables'

function withUnknown(mask: Mask, [key, ...rest]: Path): Json {
  if (key === undefined || mask === true) return true
  return Object.fromEntries([...Object.entries(mask ?? {}), [key, withUnknown(childOf(mask, key), rest)]])
}

/** What may change, and shows no new value, is unknown. That gives each possible change something to be traced from. */
function atWorst({ change, doubts }: Outcome): InstanceChange {
  const { before, after, afterUnknown } = change
  if (doubts.length === 0 || (before === null && change.action !== 'read')) return change
  const paths = doubts.flatMap((path) => (path.length > 0 ? [path] : Object.keys(fieldsOf(after)).map((name) => [name])))
  const silent = paths.filter((path) => change.action === 'read' || sameJson(valueAt(before, path) ?? null, valueAt(after, path) ?? null))
  return {
    ...change,
    doubted: paths,
    afterUnknown: silent.reduce<Mask>((mask, path) => (marksAny(valueAt(mask, path)) ? mask : withUnknown(mask, path)), afterUnknown),
  }
}

/** Marks a change whose action the last plan already holds or exceeds. Keeping an object that was to go is news, whatever befalls it. */
function weighed(action: Action | 'no-op', foreseen: Foreseen | undefined, planned: Action | 'no-op' = 'no-op'): Foreseen | undefined {
  if (!foreseen || foreseen.isPlanned || action === 'no-op' || planned === 'no-op') return foreseen
  const wasLeaving = planned === 'delete' || planned === 'forget'
  const isNoWorse = wasLeaving ? action === planned : ACTIONS.indexOf(foreseen.mayReplace ? 'replace' : action) >= ACTIONS.indexOf(planned)
  return isNoWorse ? { ...foreseen, isNoWorse } : foreseen
}

/** Taking away the cause of a planned change may leave it in doubt, which must not read as a new danger. */
function besidePlan({ basis }: Foresight, change: InstanceChange): InstanceChange {
  const { address, action } = change
  const planned = basis.byAddress.get(address)?.change.action
  const foreseen = weighed(action, change.foreseen, planned)
  const isStill = foreseen && !foreseen.certain && action !== 'no-op' && planned === action
  if (isStill) return { ...change, foreseen: { ...foreseen, isStill } }
  return foreseen === change.foreseen ? change : { ...change, foreseen }
}

/** A root output in its likeliest form. `undefined` for one that neither was nor would be in the state. */
export function outputOf(
  { basis, evaluator, model, altered, doubtIn }: Foresight,
  name: string,
): (ValueChange & { isSwayed: boolean }) | undefined {
  const planned = basis.plan.outputs.get(name)
  const node = model.graph.byAddress.get(`output.${name}`)
  const asPlanned = planned && { ...planned, foreseen: planned.action === 'no-op' ? undefined : AS_PLANNED, isSwayed: false }
  if (node && !altered.has(node)) return asPlanned
  const { before = null, beforeSensitive } = planned ?? {}
  const value = node && evaluator.run(() => outputValue(evaluator, evaluator.root, name))
  const gone = { before, beforeSensitive, after: null, afterUnknown: false, afterSensitive: false, isSwayed: false }
  if (!value || isNull(value)) return before === null ? undefined : { ...gone, action: 'delete', foreseen: { certain: true } }
  const isSwayed = doubtIn(traceOf(value)) !== undefined
  const former = basis.planned?.after
  const was = former?.run(() => outputValue(former, former.root, name))
  const isRemarked =
    was !== undefined &&
    planned?.action === 'no-op' &&
    isSensitive(value) !== isSensitive(was) &&
    isSensitive(value) !== marksAny(beforeSensitive)
  if (was && !isSwayed && !isRemarked && printOf(value) === printOf(was)) return asPlanned
  const departures: Departure[] = []
  const { after, unknown } = draftOf(value, before, [], true, departures)
  const certain = isRemarked || departures.some(({ kind, trace }) => kind !== 'unsure' && !doubtIn(trace))
  const action = before === null ? 'create' : departures.length > 0 || isSwayed || isRemarked ? 'update' : 'no-op'
  const foreseen = weighed(action, { certain }, planned?.action)
  return { ...gone, action, after, afterUnknown: unknown, afterSensitive: holdsSecret(value) || isRemarked, foreseen, isSwayed }
}

const unsure = <Change extends ValueChange>(change: Change): Change =>
  change.foreseen?.certain ? { ...change, foreseen: { ...change.foreseen, certain: false } } : change

/** The plan that Terraform would give if all that may happen did. */
export function foreseenPlan(foresight: Foresight): Plan {
  const { basis, model, evaluator } = foresight
  const { plan } = basis
  const { variables, outputs } = model.configuration.root.definition
  const outcomes = foresight.outcomes()
  const isAnswer = (outcome: Outcome): boolean => outcome.change.key.startsWith('data.') && !isPending(outcome)
  const answers = outcomes
    .filter(isAnswer)
    .map(({ change }): [string, StateInstance] => [
      change.address,
      { ...change, values: change.after, sensitive: change.afterSensitive, dependsOn: [] },
    ])
  const given = [...variables.keys()].flatMap((name): [string, Json][] => {
    const value = rootVariable(evaluator, name)
    return blankIn(value) ? [] : [[name, toJson(value)]]
  })
  const changedOutputs = [...new Set([...plan.outputs.keys(), ...outputs.keys()])].flatMap((name): [string, ValueChange][] => {
    const output = outputOf(foresight, name)
    const isSilent = output?.isSwayed && !marksAny(output.afterUnknown) && sameJson(output.before, output.after)
    return output ? [[name, isSilent ? { ...output, afterUnknown: true } : output]] : []
  })
  const deposed = plan.changes.flatMap((change) => (change.deposed ? { ...change, foreseen: AS_PLANNED } : []))
  const changes = [
    ...outcomes.filter((outcome) => !isAnswer(outcome)).map((outcome) => besidePlan(foresight, atWorst(outcome))),
    ...deposed,
  ]
  const isRefused = foresight.occupied.length > 0
  return {
    ...plan,
    errored: false,
    complete: true,
    changes: isRefused ? changes.map(unsure) : changes,
    priorState: new Map(answers),
    outputs: new Map(isRefused ? changedOutputs.map(([name, output]) => [name, unsure(output)]) : changedOutputs),
    variables: new Map(given),
    blocks: new Map(),
  }
}
