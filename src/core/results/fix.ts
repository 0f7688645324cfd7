import type { ActionCounts } from '../base/actions'
import type { Range } from '../base/range'
import { hasFailed, type PlanOutcome } from './outcome'
import type { Change } from './plan-result'

/** A fix that could be tried. Nothing is known of it until it is proven. */
export interface FixOffer {
  /** The same for the same fix across analyses. */
  id: string
  rule: string
  summary: string
  /** Two fixes of one rule with the same subject are alternatives. */
  subject: string
  /** Where the editor offers it. */
  range?: Range
  /** The blocks whose planned changes it aims to remove. */
  targets: string[]
}

/** One file's whole text. It is not masked, so it goes only to the disk and the user's own editor. */
export interface FileEdit {
  path: string
  before: string
  after: string
  /** The file does not exist yet, and `before` is empty. */
  isNew?: boolean
}

export type PlannedChange = Pick<Change, 'address' | 'action'>

/** Terraform's own verdict on one fix, or on several together. */
export interface Proof {
  verdict: 'helps' | 'no-help' | 'errors'
  /** Such as `3 replacements → 0, 2 updates remain`. */
  outcome: string
  /** How the plans without and with the fix ended. */
  trials: { before: PlanOutcome; after: PlanOutcome }
  /** It may change a value or lose an ordering, so it is applied only when chosen by name. */
  changesBehaviour: boolean
  /** What to know before applying it. */
  caveats: string[]
  before: ActionCounts
  after: ActionCounts
  /** Changes that the unedited plan does not have. */
  newChanges: PlannedChange[]
  /** Pairs of managed resources in which `from` no longer waits for `to`; the first 50. */
  lostOrderings: { from: string; to: string }[]
  /** Errors that the unedited plan does not have. */
  errors: string[]
  /** A unified diff, masked. */
  diff: string
}

/** A plan that fails with the fix as well as without it proves only the part that it reaches. */
export function verdictOf({ verdict, trials }: Proof): { label: string; tone: 'good' | 'doubtful' | 'bad' } {
  if (verdict === 'errors') return { label: 'Fails', tone: 'bad' }
  if (verdict === 'no-help') return { label: 'Does not help', tone: 'doubtful' }
  return hasFailed(trials.after) ? { label: 'Partly proven', tone: 'doubtful' } : { label: 'Proven', tone: 'good' }
}
