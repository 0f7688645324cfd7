import type { Range } from './range'

/** One link of a chain. */
export interface Step {
  address: string
  summary: string
  ranges: Range[]
  /** The source line of each range, trimmed, with secrets masked. */
  snippets: string[]
  /** The graph edge that the step travels, as block addresses: `from` waits for `to`. */
  edge?: { from: string; to: string }
  /** Set when the step is the likeliest of several candidates rather than a proven fact. */
  uncertain?: boolean
}

export const MAX_STEP_RANGES = 6
