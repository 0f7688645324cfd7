import type { ActionCounts } from '../base/actions'
import type { Range } from '../base/range'

export interface Commit {
  hash: string
  subject: string
  author: string
  /** The author's date, in ISO 8601. */
  date: string
}

export type EditKind = 'changed' | 'added' | 'removed' | 'renamed' | 'reordered'

/** The worst that an edit does. One that `rides` alters only what is being replaced for another reason. */
export type EditEffect = 'destroys' | 'replaces' | 'changes' | 'rides' | 'none'

/** One difference between the applied source and today's. Its texts are masked. */
export interface Edit {
  kind: EditKind
  /** One short line with its key and values, such as `billing.port changes from 8081 to 9091`. */
  title: string
  /** In today's file. Missing for a removal. */
  range?: Range
  /** In the old file. Missing for an addition. */
  oldRange?: Range
  /** For a removal: the place in today's file that the removed lines stood before. Missing when the file is gone. */
  gap?: Range
  before?: string
  after?: string
  /** The whole old lines that it touches, to show beside the new ones. */
  oldLines: string[]
  /** Missing when it is not committed. */
  commit?: Commit
  effect: EditEffect
  /** Why it changes nothing, where that is known, or a remark such as that it shifts indexes. */
  note?: string
  /** It was already in the branch that is compared with, so it is no part of the review. */
  onBase?: true
  /** Of `changes`. */
  counts: ActionCounts
  /** Indexes into `PlanResult.changes` of all that it causes or rides along with, most destructive first. */
  changes: number[]
}

/** The old source that the edits are counted from. */
export interface Baseline {
  /** Such as `4f2a9c1`, `main` or `the run of 2026-03-01 14:02`. Missing when no old version was at hand. */
  label?: string
  /** The reference that was asked for with `--base`. */
  base?: string
  /** What would give a better answer, such as a deeper fetch. */
  advice?: string
}

/** The note of an edit that belongs to no resource's change, but to an output's. */
export const ONLY_OUTPUTS = 'It changes only outputs.'
