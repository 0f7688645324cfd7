import { once } from '../base/collections'
import { marksAny, type Json, type Path } from '../base/json'
import { identityOf } from '../eval/convert'
import type { Evaluator } from '../eval/evaluator'
import { sourcesOf, type Found } from '../eval/sources'
import type { Trace } from '../eval/trace'
import { blankIn, shapeOf, traceOf, type Value } from '../eval/value'
import type { Span } from '../hcl/source'
import type { InstanceChange, ValueChange } from '../plan/types'
import type { AttributeChange } from '../results/plan-result'
import { MASK } from '../secrets/secrets'
import type { Blame } from './blame'
import { agreesWith, type Difference } from './differences'
import { undoesDrift } from './drift'
import { editReasons, isModuleUpgrade, type Ending } from './edit-steps'
import { MAX_TITLE, withSecretsOf } from './edit-words'
import type { Facts } from './facts'
import { driftOrigin, flowReasons, isDoubted, isUnknownSource, knownSourcesOf, mirroring, type Arrival } from './flows'
import { hashDiff, hashedTexts } from './hash-diff'
import { hide, isHidden } from './hiding'
import { importReason } from './imports'
import { contradicts } from './mismatch'
import type { Past } from './pasts'
import { descend, gives } from './prints'
import { providerReasons } from './provider-decisions'
import { directReason, type Reason, type Subject } from './reason'
import { showPair, showPath, showTransition, type Shown } from './show'
import { isPartlyOutside, tellUnedited } from './unedited'
import { isCosmetic, isDocument } from './value-diff'
import { valueQuestion } from './value-question'

/** One difference in one subject, with the means to look into it. */
export interface DifferenceInSource {
  subject: Subject
  planned: ValueChange
  difference: Difference
  /** Enough for the subject's action. */
  decisive: boolean
  /** The argument's name in the source, or the block's header when it is not set. */
  span: Span
  /** Where the argument lies in the planned value. An output is all of it. */
  argumentPath: Path
  /** Evaluates the whole argument again, in any version. */
  evaluate: (evaluator: Evaluator) => Value | undefined
  /** The index of the same block that held this value before. */
  formerOwner?: string | undefined
}

export interface Examination {
  reasons: Reason[]
  /** The source gives another value than the plan shows. */
  mismatched: boolean
  isCosmetic: () => boolean
  row(): Omit<AttributeChange, 'forcesReplacement'>
}

function traceToFollow({ kind, before }: Difference, value: Value): Trace {
  if (kind === 'added') return (before === undefined && value.keyTrace) || shapeOf(value)
  return kind === 'removed' ? shapeOf(value) : traceOf(value)
}

/** Finds what makes one attribute differ: an unknown or changed value upstream, drift, an edit, or none of these. */
export function examine(facts: Facts, blame: Blame, examined: DifferenceInSource): Examination {
  const { subject, difference, decisive, span, formerOwner } = examined
  const { kind, path, before, after, value } = difference
  const isUnknown = kind === 'unknown'
  const found = !value ? [] : isUnknown ? sourcesOf(traceOf(value), false) : knownSourcesOf(facts, traceToFollow(difference, value))
  const isMarked = marksAny(difference.beforeSensitive) || marksAny(difference.afterSensitive)
  const sensitive = isMarked || (value !== undefined && isHidden(facts, difference, value))
  if (sensitive) hide(facts, difference)

  const traced: { past?: Past | undefined } = {}
  const hashed = once((): [string, string] | undefined => {
    const isHash = !sensitive && value?.behind && typeof after === 'string' && !isDocument(after) && agreesWith(value, after)
    const applied = traced.past
    const old = isHash && applied && descend(examined.evaluate(applied.evaluator()), difference.valuePath)
    return old && applied && agreesWith(old, before)
      ? hashedTexts([old, withSecretsOf(facts.model, applied.model())], [value, facts.model])
      : undefined
  })
  const shown = once((): Shown => {
    const pair = showPair(before, isUnknown ? undefined : after, sensitive, facts.model.secrets)
    const texts = hashed()
    const diff = texts && hashDiff(texts, facts.model.secrets)
    return diff ? { ...pair, diff } : pair
  })
  const what = showPath(path)
  // The index of an element that is gone does not say which it was.
  const lost = (): string =>
    kind === 'removed' && typeof path.at(-1) === 'number' && shown().before !== MASK ? `; it was ${shown().before}` : ''
  const transition = (): string =>
    isUnknown ? (isDoubted(examined.planned, path) ? 'may change' : 'is unknown until apply') : showTransition(shown()) + lost()
  const why = (): string => `${decisive ? '' : 'among other things, '}${what} ${transition()}`
  const common = { path, decisive }
  const cosmetic = kind === 'changed' && !sensitive && isCosmetic(before, after)
  const examination = (reasons: Reason[]): Examination => ({
    reasons,
    mismatched: kind === 'changed' && contradicts(value, after),
    isCosmetic: () => cosmetic || (hashed() !== undefined && isCosmetic(hashed()?.[0], hashed()?.[1])),
    row: () => ({ path: what, ...shown(), unknown: isUnknown }),
  })

  if (!isUnknown && undoesDrift(facts.driftAt(subject.address), facts.changeAt(subject.address), difference)) {
    const origin = driftOrigin(subject.address, facts.model.graph.byAddress.get(subject.block)?.declaration?.header)
    const note = 'It was changed outside Terraform, and the plan puts it back.'
    return examination([{ subject, ...common, tell: () => directReason(subject, origin, why(), note).tell() }])
  }

  const { flows, isWhole } = flowsInto(facts, examined, found, {
    why,
    fallback: span,
    ...(isUnknown && {
      note: (upstream: InstanceChange | undefined) => describeUnknown(shown().before, before, upstream),
      uncertain: value?.type === 'opaque' || undefined,
    }),
  })
  if (isWhole) return examination(flows)

  const note = formerOwner && `This value belonged to ${formerOwner}. Instances made with count are known only by their place in the list.`
  const ending: Ending = { why, fallback: span, note, diff: () => shown().diff }
  const question = valueQuestion(facts, examined)
  const isExplained = flows.length > 0 || isUnknown
  const edited = blame.find(question, isExplained)
  const upgraded =
    edited?.isProven || isExplained ? undefined : blame.latest((edit) => isModuleUpgrade(edit) && blame.reach.touches(edit, subject.block))
  const verdict = upgraded && (!edited || upgraded.past.depth < edited.past.depth) ? upgraded : edited
  traced.past = verdict?.past
  const sources = (): Found[] => [...found, ...question.sources(facts.after)]
  if (verdict) return examination([...editReasons(facts, blame, subject, verdict, sources, ending, common), ...flows])
  // With no old source, today's source over the state can still show that the changes upstream are not the whole story.
  if (isExplained && (isUnknown || isWhole === undefined)) return examination(flows)
  if (facts.changeAt(subject.address)?.importing)
    return examination([...flows, { subject, ...common, tell: () => importReason(facts, subject, why(), span).tell() }])
  if (!value) return examination(providerReasons(facts, blame, subject, what, ending, common))

  const name = showPath(path.slice(typeof path.at(-1) === 'number' ? 0 : -2))
  const beside = isPartlyOutside(facts, found, before, after) ? blame.unverifiable(question) : undefined
  const tell: Reason['tell'] = () =>
    tellUnedited(facts, blame, {
      subject,
      found: found.filter(({ source }) => facts.changesBehind(source).length === 0),
      transition: `${name} ${name.length + transition().length < MAX_TITLE || kind !== 'changed' ? transition() : 'changes'}`,
      shown: shown(),
      before,
      after,
      isCosmetic: cosmetic,
      mayBeEdited: beside !== undefined,
      ending,
    })
  return examination([
    ...flows,
    { subject, ...common, tell },
    ...(beside ? editReasons(facts, blame, subject, beside, sources, ending, common) : []),
  ])
}

/**
 * The changes upstream that reach a value. Today's source over yesterday's resources shows whether they matter, and whether they are
 * the whole story; `isWhole` is missing where that cannot be computed.
 */
function flowsInto(
  facts: Facts,
  examined: DifferenceInSource,
  found: Found[],
  arrival: Arrival,
): { flows: Reason[]; isWhole: boolean | undefined } {
  const { subject, difference, decisive } = examined
  const { kind, path, before, after, value, valuePath } = difference
  const isEntry = (kind === 'added' || kind === 'removed') && typeof path.at(-1) === 'string'
  const flowing = kind === 'unknown' ? found.filter(isUnknownSource) : isEntry ? mirroring(found, path.at(-1)) : found
  let flows = flowReasons(facts, subject, flowing, arrival, { path, decisive })
  if (subject.action === 'read') return { flows, isWhole: true }
  if (flows.length === 0) return { flows, isWhole: false }
  const unedited = descend(examined.evaluate(facts.before()), valuePath)
  // Today's source still makes the entry, and only fails to fill it, so it goes because its instance does.
  const isStray = kind === 'removed' && unedited?.type === 'map' && unedited.entries.get(String(path.at(-1)))?.type === 'error'
  if (isStray) return { flows, isWhole: true }
  if (!unedited || blankIn(unedited) || kind === 'added' || kind === 'removed') return { flows, isWhole: undefined }
  if (gives(unedited, before)) return { flows, isWhole: true }
  if (kind === 'unknown' || !agreesWith(value, after)) return { flows, isWhole: undefined }
  if (value && identityOf(unedited) === identityOf(value)) flows = flows.filter(({ upstream }) => !upstream)
  return { flows, isWhole: flows.some(({ upstream }) => !upstream) ? undefined : false }
}

function describeUnknown(before: string | undefined, whole: Json | undefined, upstream: InstanceChange | undefined): string | undefined {
  if (before === undefined) return undefined
  const was = before === MASK || (typeof whole === 'string' && isDocument(whole)) ? '' : ` It was ${before}.`
  const isInPlace = upstream?.action === 'read' || (upstream?.action === 'update' && !upstream.foreseen?.mayReplace)
  return isInPlace && upstream.foreseen?.certain !== false
    ? `It is unknown, not different, and may well turn out the same.${was}`
    : was.trim() || undefined
}
