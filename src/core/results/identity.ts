import type { BareChange, Cause, PlanResult } from './plan-result'
import { isPlannedCause } from './prediction'

/** Names that outlast a new plan, as indexes do not. One for each cause, in order. */
export function causeIdsOf({ causes, changes }: PlanResult): string[] {
  const seen = new Map<string, number>()
  return causes.map(({ kind, title, range, changes: indexes }) => {
    const origin = indexes.map((index) => changes[index]).find((change) => change && !change.knockOn)
    const name = [kind, title, range?.filename, origin?.block].join(' ')
    const repeats = seen.get(name) ?? 0
    seen.set(name, repeats + 1)
    return `${name} ${repeats}`
  })
}

/** The causes that deserve the first look, worst first: in a prediction, the new ones if there are any. */
export function leadingCauseIdsOf(plan: PlanResult): string[] {
  const ids = causeIdsOf(plan)
  const fresh = plan.causes.flatMap((cause, at) => (isPlannedCause(plan, cause) ? [] : (ids[at] ?? [])))
  return fresh.length > 0 ? fresh : ids
}

/** The leading cause stands in for one that has gone. */
export function causeIndexOf(plan: PlanResult, id: string): number {
  const ids = causeIdsOf(plan)
  return Math.max(0, ids.indexOf(ids.includes(id) ? id : (leadingCauseIdsOf(plan)[0] ?? id)))
}

/** It creates something, and leaves alone all that exists. */
export function onlyAdds({ counts }: Cause): boolean {
  return counts.create > 0 && counts.update + counts.replace + counts.delete + counts.forget === 0
}

export function changeIdOf({ address, deposed }: BareChange): string {
  return deposed === undefined ? address : `${address} (deposed ${deposed})`
}
