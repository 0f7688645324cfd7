import { once } from '../base/collections'
import { marksAny, type Path } from '../base/json'
import { keySuffix } from '../config/address'
import { identityOf } from '../eval/convert'
import type { Evaluator } from '../eval/evaluator'
import { hopsIn, sourcesOf, type Found } from '../eval/sources'
import type { Trace } from '../eval/trace'
import { blankIn, elementOf, isBlank, itemsOf, shapeOf, traceOf, type Value } from '../eval/value'
import { textOf, type Span } from '../hcl/source'
import type { InstanceChange } from '../plan/types'
import type { AttributeChange } from '../results/plan-result'
import { MASK } from '../secrets/secrets'
import { agreesWith, isSet, type Difference } from './differences'
import { undoesDrift } from './drift'
import { tellEdit, type Effect } from './edits'
import type { Facts } from './facts'
import { driftOrigin, flowReasons, isUnknownSource, knownSourcesOf, type Arrival } from './flows'
import { hide, isHidden } from './hiding'
import { contradicts } from './mismatch'
import { directReason, spanKey, type CauseOrigin, type Reason, type Subject } from './reason'
import { showPair, showPath, showTransition, type Shown } from './show'
import type { Detective, Verdict } from './suspects'

/** One difference in one subject, with the means to look into it. */
export interface DifferenceInSource {
  subject: Subject
  difference: Difference
  /** Enough for the subject's action. */
  decisive: boolean
  /** The argument's name in the source, or the block's header when it is not set. */
  span: Span
  /** Evaluates the whole argument again. */
  evaluate(evaluator: Evaluator): Value | undefined
  /** The edit that moved this value here from another index of the same block. */
  shift?: { from: string; verdict: () => Verdict } | undefined
}

export interface Examination {
  reasons: Reason[]
  /** The source gives another value than the plan shows. */
  mismatched: boolean
  row(): Omit<AttributeChange, 'forcesReplacement'>
}

function traceToFollow({ kind, before }: Difference, value: Value): Trace {
  if (kind === 'added') return (before === undefined && value.keyTrace) || shapeOf(value)
  return kind === 'removed' ? shapeOf(value) : traceOf(value)
}

function descend(value: Value | undefined, path: Path): Value | undefined {
  return path.reduce(
    (parent, key) => (!parent || isBlank(parent) ? parent : parent.type === 'set' ? itemsOf(parent)[Number(key)] : elementOf(parent, key)),
    value,
  )
}

/** Finds what makes one attribute differ: an unknown or changed value upstream, drift, or an edit. */
export function examine(facts: Facts, detective: Detective, examined: DifferenceInSource): Examination {
  const { subject, difference, decisive, span } = examined
  const { kind, path, before, after, value } = difference
  const { secrets } = facts.model
  const found = !value
    ? []
    : kind === 'unknown'
      ? sourcesOf(traceOf(value), false)
      : knownSourcesOf(facts, traceToFollow(difference, value))
  const parts = value && kind === 'added' ? sourcesOf(traceOf(value), false) : found.filter(({ control }) => !control)
  const isMarked = marksAny(difference.beforeSensitive) || marksAny(difference.afterSensitive)
  const sensitive = isMarked || (value !== undefined && isHidden(facts, difference, value))
  if (sensitive) hide(facts, difference)

  const shown = once((): Shown => showPair(before, kind === 'unknown' ? undefined : after, sensitive, secrets))
  const what = showPath(path)
  const alongside = decisive ? '' : 'among other things, '
  const why = (): string => `${alongside}${what} ${kind === 'unknown' ? 'is unknown until apply' : showTransition(shown())}`
  const common = { path, decisive }
  const findings = (reasons: Reason[]): Examination => ({
    reasons,
    mismatched: kind === 'changed' && contradicts(value, after),
    row: () => ({ path: what, ...shown(), unknown: kind === 'unknown' }),
  })
  const arrival: Arrival = { why, fallback: span }

  if (kind === 'unknown') {
    const note = (upstream: InstanceChange | undefined): string | undefined => describeUnknown(shown().before, upstream)
    return findings(
      flowReasons(
        facts,
        subject,
        found.filter(isUnknownSource),
        { ...arrival, note, uncertain: value?.type === 'opaque' || undefined },
        common,
      ),
    )
  }

  const direct = (origin: CauseOrigin, note: string): Examination =>
    findings([{ subject, ...common, tell: () => directReason(subject, origin, why(), note).tell() }])
  const header = facts.model.graph.byAddress.get(subject.block)?.declaration?.header
  if (undoesDrift(facts.driftAt(subject.address), facts.changeAt(subject.address), difference)) {
    return direct(driftOrigin(subject.address, header), 'It was changed outside Terraform, and the plan puts it back.')
  }
  if (!value) {
    const title = `${what} is no longer set on ${subject.block}`
    return direct(
      { key: `${spanKey(span)} ${what}`, kind: 'edit', title, span },
      'The source does not set it, so the provider’s default applies.',
    )
  }

  const again = (evaluator: Evaluator): Value | undefined => descend(examined.evaluate(evaluator), difference.valuePath)
  let flows = flowReasons(facts, subject, found, arrival, common)
  let isEdited = flows.length === 0
  if (flows.some(({ upstream }) => upstream) && kind === 'changed' && agreesWith(value, after)) {
    // Today's source over yesterday's resources shows whether they matter, and whether they are the whole story.
    const unedited = again(facts.before())
    const isComputed = unedited !== undefined && !blankIn(unedited)
    if (isComputed && identityOf(unedited) === identityOf(value)) flows = flows.filter(({ upstream }) => !upstream)
    isEdited =
      isComputed &&
      !agreesWith(unedited, before) &&
      !found.some(({ source }) => facts.drifted(source)) &&
      flows.every(({ upstream }) => upstream)
  }
  if (!isEdited) return findings(flows)

  const effect: Effect = { what: showPath(path.slice(typeof path.at(-1) === 'number' ? 0 : -2)), before, after, sensitive }
  const { shift } = examined
  const restores = (evaluator: Evaluator): boolean => {
    const restored = again(evaluator)
    return kind === 'removed' && isSet(difference)
      ? agreesWith(restored && elementOf(restored, path.at(-1) ?? ''), before)
      : agreesWith(restored, before)
  }
  const suspects = found.filter((each) => facts.changesBehind(each.source).length === 0 && !isOwnKey(facts.changeAt(subject.address), each))
  const verdict = shift?.verdict ?? detective.open({ found: suspects, before, after, restores })
  const ending = shift && {
    way: parts[0],
    note: `This value belonged to ${shift.from}. Instances made with count are known only by their place in the list.`,
  }
  const cause = shift ? { what: 'count', sensitive, predicate: 'the elements of a list have moved' } : effect
  return findings([
    ...flows,
    { subject, ...common, tell: () => tellEdit(facts, subject, verdict(), cause, { why: why(), fallback: span, ...ending }) },
  ])
}

/** An instance that keeps its address keeps its `each.key`, so whatever that key selects was itself edited. */
function isOwnKey(change: InstanceChange | undefined, { source, control, hops }: Found): boolean {
  if (!change || change.previousAddress || !control || !('value' in source) || typeof source.value !== 'string') return false
  return change.address.includes(keySuffix(source.value)) && hopsIn(hops).some(({ span }) => textOf(span).startsWith('each.'))
}

function describeUnknown(before: string | undefined, upstream: InstanceChange | undefined): string | undefined {
  if (before === undefined) return undefined
  const was = before === MASK ? '' : ` It was ${before}.`
  return upstream?.action === 'read' || upstream?.action === 'update'
    ? `It is unknown, not different, and may well turn out the same.${was}`
    : was.trim() || undefined
}
