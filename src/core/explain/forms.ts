import { childOf, maskAt, marksAny, type Json, type Mask } from '../base/json'
import type { Resource } from '../config/types'
import { nameSpanOf } from '../eval/body'
import type { Evaluator } from '../eval/evaluator'
import { markedPaths } from '../eval/marks'
import { sourcesOf, type Found } from '../eval/sources'
import { typeOf, type Type } from '../eval/typing'
import { blankIn, traceOf, type Value } from '../eval/value'
import type { Span } from '../hcl/source'
import type { InstanceChange, ValueChange } from '../plan/types'
import type { Investigators } from './arguments'
import { isUnchanged, keysIn, partOf, wholeOf } from './differences'
import { editReasons } from './edit-steps'
import { stepsFromUpstream } from './flows'
import { GAP, gives } from './prints'
import { directReason, spanKey, type Reason, type Subject } from './reason'

/** A value that the plan shows alike before and after, so that only its marks or its type can differ. */
interface Unchanged {
  subject: Subject
  span: Span
  state: Json | undefined
  stateMarks: Mask
  evaluate: (evaluator: Evaluator) => Value | undefined
}

const SAME_VALUE = 'Its value is the same, so only the state changes.'
const SAME_CONTENTS = 'Its contents are the same, but a list, a set and a tuple differ, as do a map and an object.'

export const printOfMarks = (value: Value): string => JSON.stringify(markedPaths(value))

function printOfType(type: Type): string {
  if ('element' in type) return `${type.kind}(${printOfType(type.element)})`
  if (!('members' in type)) return type.kind
  return `${type.kind}(${Array.from(type.members, ([key, member]) => `${key}=${printOfType(member)}`)
    .toSorted()
    .join()})`
}

const printOfTyping = (value: Value): string => printOfType(typeOf(value))

const markedWords = (isMarked: boolean): string => (isMarked ? 'is now marked sensitive' : 'is no longer marked sensitive')

/** The edits that alter one aspect of a value, since a version that gives the state. */
function editsTo(
  { facts, blame }: Investigators,
  { subject, span, state, stateMarks, evaluate }: Unchanged,
  aspect: (value: Value) => string,
  why: string,
  note: string,
): Reason[] {
  const sources = (evaluator: Evaluator): Found[] => {
    const value = evaluate(evaluator)
    return value ? sourcesOf(traceOf(value), true) : []
  }
  const print = (evaluator: Evaluator): string => {
    const value = evaluate(evaluator)
    return !value || blankIn(value) === 'error' ? GAP : aspect(value)
  }
  const match = (evaluator: Evaluator): 'exact' | 'no' => {
    const value = evaluate(evaluator)
    return value && gives(value, state) && markedPaths(value).every((path) => marksAny(maskAt(stateMarks, path))) ? 'exact' : 'no'
  }
  const verdict = blame.find({ block: subject.block, print, match, fitsRest: () => true, sources }, true)
  const ending = { why: () => why, fallback: span, spans: [span], note }
  return verdict ? editReasons(facts, blame, subject, verdict, () => sources(facts.after), ending, { decisive: true }) : []
}

function isRemarked({ beforeSensitive, afterSensitive }: ValueChange, name: string): boolean {
  const marks = (mask: Mask): string => JSON.stringify(marksAny(childOf(mask, name)) && childOf(mask, name))
  return marks(beforeSensitive) !== marks(afterSensitive)
}

function markReasons(team: Investigators, change: InstanceChange, name: string, unchanged: Unchanged): Reason[] {
  const { facts } = team
  const { span, evaluate } = unchanged
  const [was, is] = [change.beforeSensitive, change.afterSensitive].map((mask) => marksAny(childOf(mask, name)))
  const predicate = was && is ? 'has other parts marked sensitive' : markedWords(is === true)
  const why = `${name} ${predicate}`
  const edited = editsTo(team, unchanged, printOfMarks, why, SAME_VALUE)
  if (edited.length > 0) return edited

  const value = evaluate(facts.after)
  for (const found of value ? sourcesOf(traceOf(value), true) : []) {
    const { source } = found
    const upstream = source.kind === 'attribute' ? facts.changeAt(source.instance) : undefined
    if (source.kind !== 'attribute' || !upstream || upstream.action === 'no-op') continue
    if (marksAny(maskAt(upstream.beforeSensitive, source.path)) === marksAny(maskAt(upstream.afterSensitive, source.path))) continue
    const note = `It takes the mark from ${upstream.key}. ${SAME_VALUE}`
    const tell = (): ReturnType<Reason['tell']> => ({
      steps: stepsFromUpstream(change, found, upstream.block, { why: () => why, fallback: span }, note),
    })
    return [{ subject: change, decisive: true, upstream: { change: upstream }, tell }]
  }
  const origin = { key: spanKey(span), kind: 'edit' as const, title: `${name} of ${change.block} ${predicate}`, span }
  return [directReason(change, origin, why, SAME_VALUE)]
}

/** The reasons for a change in which no value differs: only whether one is marked sensitive, or its type. */
export function formReasons(team: Investigators, change: InstanceChange, resource: Resource): Reason[] {
  const whole = wholeOf(change, undefined)
  return keysIn(whole).flatMap((name) => {
    const span = nameSpanOf(resource.body, name)
    const part = partOf(whole, name, undefined, undefined)
    const decides = change.action === 'update' || change.replacePaths.some(([first]) => first === name)
    if (!span || !decides || !isUnchanged(part)) return []
    const evaluate = (evaluator: Evaluator): Value | undefined => team.facts.argument(change, name, evaluator)
    const unchanged = { subject: change, span, state: part.before, stateMarks: part.beforeSensitive, evaluate }
    if (change.action === 'update' && isRemarked(change, name)) return markReasons(team, change, name, unchanged)
    // A provider converts its arguments to the types of its schema.
    return resource.type === 'terraform_data' ? editsTo(team, unchanged, printOfTyping, `${name} has another type`, SAME_CONTENTS) : []
  })
}

/** The same for a root output, which a plan marks on both sides if it is sensitive on either. */
export function outputFormReasons(
  team: Investigators,
  subject: Subject,
  change: ValueChange,
  span: Span,
  evaluate: (evaluator: Evaluator) => Value,
): Reason[] {
  const unchanged = { subject, span, state: change.before, stateMarks: change.beforeSensitive, evaluate }
  const isMarked = markedPaths(evaluate(team.facts.after)).length > 0
  const remarked = editsTo(team, unchanged, printOfMarks, `it ${markedWords(isMarked)}`, SAME_VALUE)
  return remarked.length > 0 ? remarked : editsTo(team, unchanged, printOfTyping, 'its value has another type', SAME_CONTENTS)
}
