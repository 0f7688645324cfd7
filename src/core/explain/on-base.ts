import { REQUEST_REASON } from '../plan/action-reasons'
import type { Edit } from '../results/edit'
import type { Cause, Change } from '../results/plan-result'
import type { Blame } from './blame'

/** The changes that the base's newer edits reach. The base may have applied those, and this plan would then take them back. */
export function behindBase({ pasts, reach }: Blame, changes: Change[]): Set<Change> {
  const missed = pasts.missedOnBase()
  return new Set(changes.filter(({ block }) => missed.some((edit) => reach.touches(edit, block))))
}

export function behindAdvice(base: string, behind: Set<Change>): string {
  const [first] = behind
  const reached = behind.size > 1 ? `${first?.address} and ${behind.size - 1} more` : first?.address
  return `This branch lacks newer edits on ${base} that reach ${reached}. If they were applied, this plan takes them back: merge or rebase first.`
}

/** Marks what a plan of the base would show too. A mark keeps a change from failing a job, so nothing doubtful gets one. */
export function markPendingOnBase(changes: Change[], outputs: Change[], causes: Cause[], edits: Edit[], behind: Set<Change>): void {
  const roots = new Set(Array.from(behind, ({ address }) => address))
  const isBehind = (change: Change): boolean => behind.has(change) || change.chains.some(({ root }) => roots.has(root))
  const isRequested = ({ changes: own }: Cause): boolean => own.some((index) => changes[index]?.reason === REQUEST_REASON)
  const older = new Set(
    causes.filter((cause) => {
      if (cause.edit !== undefined) return edits[cause.edit]?.onBase
      return !cause.uncertain && cause.kind !== 'edit' && cause.kind !== 'input' && !(cause.kind === 'state' && isRequested(cause))
    }),
  )
  for (const change of [...changes, ...outputs]) {
    const isOld = change.chains.every(({ cause }) => causes[cause] && older.has(causes[cause]))
    const isUntouched = change.edits?.every((place) => edits[place]?.onBase || edits[place]?.effect === 'rides')
    if (!change.uncertain && isOld && isUntouched && !isBehind(change)) change.onBase = true
  }
  // What is no edit, such as a call to `uuid()`, may have come with the branch.
  for (const cause of older) if (cause.edit !== undefined || cause.changes.every((index) => changes[index]?.onBase)) cause.onBase = true
}
