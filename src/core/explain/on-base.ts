import { REQUEST_REASON } from '../plan/action-reasons'
import type { Edit } from '../results/edit'
import type { Cause, Change } from '../results/plan-result'

/** Marks what a plan of the base would show too. A mark keeps a change from failing a job, so nothing doubtful gets one. */
export function markPendingOnBase(changes: Change[], outputs: Change[], causes: Cause[], edits: Edit[]): void {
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
    if (!change.uncertain && isOld && isUntouched) change.onBase = true
  }
  // What is no edit, such as a call to `uuid()`, may have come with the branch.
  for (const cause of older) if (cause.edit !== undefined || cause.changes.every((index) => changes[index]?.onBase)) cause.onBase = true
}
