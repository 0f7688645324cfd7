import type { Action } from '../base/actions'
import type { Range } from '../base/range'
import type { ValueDiff } from './value-diff'

/** One link of a chain. */
export interface Step {
  address: string
  summary: string
  /** Set for a step that lies in another root module than its chain's last. */
  root?: string
  ranges: Range[]
  /** The source line of each range, trimmed, with secrets masked. */
  snippets: string[]
  /** What the step travels in the graph, as block addresses: `from` waits for `to`, perhaps through a module's start or end. */
  edge?: { from: string; to: string }
  /** Set when the step is itself a planned change of `address`. */
  action?: Action
  /** A second sentence, such as that a value is unknown rather than different. */
  note?: string
  /** How the value differs, where that is too long for the summary. */
  diff?: ValueDiff
  /** Set when the step is the likeliest of several candidates rather than a proven fact. */
  uncertain?: boolean
}

export const MAX_STEP_RANGES = 6

const GAP_WORDS = 'more changes pass it on in turn'

/** Stands for the middle of a long chain. */
export const gapSummary = (count: number): string => `${count} ${GAP_WORDS}`

export const isGap = ({ summary, ranges }: Step): boolean => ranges.length === 0 && summary.endsWith(GAP_WORDS)
