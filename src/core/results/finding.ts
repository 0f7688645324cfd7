import type { Range, Severity } from '../base/range'
import type { Edit } from './edit'
import type { Step } from './step'

export interface Finding {
  rule: string
  severity: Severity
  summary: string
  /** What to do about it. */
  advice: string
  /** Where its marker goes, and where a comment can silence it. */
  range?: Range
  steps: Step[]
  /** The address that it is about. */
  subject?: string
  /** For an error from a plan: Terraform's own first line, its explanation, and what it says of values. All are masked. */
  terraformSummary?: string
  terraformDetail?: string
  terraformValues?: string[]
  /** For `failing-expression`: the operation or condition, where `range` may be the value that is given to it. */
  failsAt?: Range
  /** For an error from a plan: the edits without which it would not occur. */
  edits?: Pick<Edit, 'title' | 'range' | 'oldRange' | 'commit'>[]
  /** For `missing-provider`: the configuration, spelled as in state. */
  provider?: string
  /** For `unknown-expansion`: the planned changes that make the value unknown. */
  roots?: string[]
  /** For `cycle`: the addresses in the loop, without Terraform's suffixes. */
  members?: string[]
  /** For `cycle`: the places at which to break it, best first. */
  breaks?: Step[]
}
