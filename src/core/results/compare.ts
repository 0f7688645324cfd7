import { countActions } from '../base/actions'
import { describeCounts } from '../base/words'
import { changeIdOf } from './identity'
import type { Change, PlanResult } from './plan-result'

export type ChangeSummary = Pick<Change, 'address' | 'action'> & { cause: string | undefined }

export interface Comparison {
  /** Such as `added 3 replacements`. */
  summary: string
  added: ChangeSummary[]
  removed: ChangeSummary[]
  /** In both plans. */
  kept: ChangeSummary[]
}

export function comparePlans(before: PlanResult, after: PlanResult): Comparison {
  const keyOf = (change: Change): string => `${change.action} ${changeIdOf(change)}`
  const pick = ({ changes, causes }: PlanResult, other: PlanResult, shared: boolean): ChangeSummary[] => {
    const keys = new Set(other.changes.map(keyOf))
    return changes
      .filter((change) => keys.has(keyOf(change)) === shared)
      .map(({ address, action, chains }) => ({ address, action, cause: causes[chains[0]?.cause ?? -1]?.title }))
  }
  const [added, removed] = [pick(after, before, false), pick(before, after, false)]
  const parts = Object.entries({ added, removed }).flatMap(([verb, changes]) =>
    changes.length > 0 ? `${verb} ${describeCounts(countActions(changes))}` : [],
  )
  return { summary: parts.join(', and ') || 'planned the same changes', added, removed, kept: pick(after, before, true) }
}
