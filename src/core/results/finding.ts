import type { Range, Severity } from '../base/range'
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
  /** For `missing-provider`: the configuration, spelled as in state. */
  provider?: string
  /** For `unknown-expansion`: the planned changes that make the value unknown. */
  roots?: string[]
  /** For `cycle`: the addresses in the loop, without Terraform's suffixes. */
  members?: string[]
  /** For `cycle`: the places at which to break it, best first. */
  breaks?: Step[]
}
