import { childOf, marksAny, sameJson, type Json, type Path } from '../base/json'
import { asString } from '../eval/convert'
import { holdsSensitive } from '../eval/marks'
import type { Found } from '../eval/sources'
import { NO_TRACE, type Trace } from '../eval/trace'
import { isSameType, typeOf } from '../eval/typing'
import { blankIn, scalar, toJson, traceOf, type Value } from '../eval/value'
import { differencesIn, isEmpty, partOf, wholeOf } from '../explain/differences'
import { printOfMarks } from '../explain/forms'
import { gives, printOf } from '../explain/prints'
import type { InstanceChange } from '../plan/types'
import type { Arguments } from './arguments'
import { draftOf, type Departure, type Draft } from './draft'
import type { Effect } from './lessons'

/** One instance's arguments today, beside what the last plan made of the former ones. */
export interface Compared {
  now: Arguments
  /** Missing when the files that were planned are not at hand. */
  former: Arguments | undefined
  /** The arguments that the plan itself shows to have been written, and that are gone. */
  dropped: string[]
  planned: InstanceChange
  verbatim: boolean
  /** The doubted thing that a trace leads to, if any. */
  doubtIn: (trace: Trace) => Found | undefined
}

/** A way in which an argument changes its instance. `effect` is set where the last plan has shown it for this very change. */
export interface Alteration {
  path: Path
  certain: boolean
  effect?: Effect
  /** Only its sensitive marks differ, which no provider hears of. */
  isMarkOnly?: true
}

export interface Verdict extends Draft {
  name: string
  alterations: Alteration[]
  /** It has the value that was planned. */
  isAsPlanned: boolean
  swayedBy: Found | undefined
}

/** Providers keep these out of the state, or out of their comparisons. */
const UNCOMPARED = /^timeouts$|_wo$/

/** Holds each argument against the state. A difference is certain only where the former value shows that the state holds it as it is given. */
export function verdictsOn(compared: Compared): Verdict[] {
  const { now, former, dropped, doubtIn } = compared
  return [...new Set([...now.keys(), ...(former?.keys() ?? dropped)])].map((name) => {
    const value = now.get(name)
    const verdict = judge(compared, name, value, former?.get(name))
    const swayedBy = value && doubtIn(traceOf(value))
    if (swayedBy && verdict.alterations.length === 0) verdict.alterations.push({ path: [name], certain: false })
    return { ...verdict, name, swayedBy }
  })
}

function judge(compared: Compared, name: string, value: Value | undefined, was: Value | undefined): Omit<Verdict, 'name' | 'swayedBy'> {
  const { now, former, planned, verbatim, doubtIn } = compared
  const [state = null, plannedValue = null] = [childOf(planned.before, name), childOf(planned.after, name)]
  const plannedPart = partOf(wholeOf(planned, undefined), name, undefined, undefined)
  const forced = planned.replacePaths.some(([first]) => first === name)
  const isSame = former
    ? printOf(value) === printOf(was)
    : !verbatim && value !== undefined && !blankIn(value) && gives(value, plannedValue)
  const isRemarked = former !== undefined && value !== undefined && was !== undefined && printOfMarks(value) !== printOfMarks(was)
  const isRetyped = verbatim && value !== undefined && was !== undefined && !blankIn(value) && !isSameType(typeOf(value), typeOf(was))
  const isAsPlanned = isSame && !isRemarked && !isRetyped
  const possibly = (after: Json): ReturnType<typeof judge> => ({
    after,
    unknown: false,
    alterations: [{ path: [name], certain: false }],
    isAsPlanned,
  })
  const unchanged = { after: state, unknown: false, alterations: [], isAsPlanned }

  if (isSame && !isAsPlanned && planned.action === 'no-op') {
    if (!isRemarked || isRetyped) return { ...unchanged, alterations: [{ path: [name], certain: false }] }
    // A provider may mark an attribute whatever it is given.
    const isMarked = marksAny(plannedPart.beforeSensitive)
    const certain = (!isMarked || (verbatim && holdsSensitive(was))) && !doubtIn(traceOf(value))
    return { ...unchanged, alterations: [{ path: [name], certain, effect: 'updates', isMarkOnly: true }] }
  }
  // A replacement shows every argument as it is given, so only what forces it says how that compares with the state.
  if (isSame && (planned.action === 'no-op' || planned.action === 'update' || forced)) {
    const certain = !value || !doubtIn(traceOf(value))
    const effect = forced ? 'replaces' : 'updates'
    const alterations = differencesIn(plannedPart, verbatim).map(({ path }): Alteration => ({ path, certain, effect }))
    return { after: plannedValue, unknown: plannedPart.unknown, alterations, isAsPlanned }
  }
  const isUndone = planned.action !== 'no-op' && differencesIn(plannedPart, false).length > 0
  // The provider may have a default for it, or keep what it has.
  if (!value && !verbatim) return isEmpty(state) && (isUndone || state === null) ? unchanged : possibly(null)

  const departures: Departure[] = []
  const draft = draftOf(value ?? scalar(null, NO_TRACE), state, [name], verbatim, departures)
  if (departures.length === 0) {
    // It may be in another order, or lack part of a block, be empty where the state has null, or be the same JSON in another form.
    const mayDiffer = value && former && !isSame && !isUndone && !verbatim && !sameJson(toJson(value), state)
    const isRespelled = value?.type === 'scalar' && typeof state === 'string' && asString(value) !== state
    return mayDiffer && (state === null || (was && (value.type !== 'scalar' || isRespelled))) ? possibly(toJson(value)) : unchanged
  }
  const isComparable =
    verbatim ||
    (former !== undefined &&
      !UNCOMPARED.test(name) &&
      (!was || (!isSame && gives(was, state)) || (!isSame && planned.action !== 'replace' && gives(was, plannedValue))))
  const alterations = departures.map(({ path, trace, kind }) => ({
    path,
    certain: (kind === 'unknown' || (kind === 'different' && isComparable)) && !doubtIn(trace) && !now.inherited?.includes(name),
  }))
  return { ...draft, alterations, isAsPlanned }
}
