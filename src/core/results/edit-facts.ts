import type { Range } from '../base/range'
import type { Edit } from './edit'
import type { Cause, PlanResult } from './plan-result'

/** Where an edit is in today's files. A removal is at its gap. */
export const siteOf = ({ range, gap }: Edit): Range | undefined => range ?? gap

export const editOf = ({ edits }: PlanResult, { edit }: Cause): Edit | undefined => (edit === undefined ? undefined : edits?.[edit])
