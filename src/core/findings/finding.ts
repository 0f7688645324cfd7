import type { Analysis } from '../analysis/analysis'
import type { Explainer } from '../explain/explain'
import type { PlanDiagnostic } from '../plan/messages'
import type { Range, Severity } from '../range'
import type { Step } from '../step'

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

/** Works from source alone, as the user types. */
export type SourceRule = (analysis: Analysis) => Finding[]

export interface RunContext {
  analysis: Analysis
  /** Present when Terraform wrote a plan, even a partial one. */
  explainer: Explainer | undefined
  /** Present when it is known which release ran. */
  terraformVersion: string | undefined
}

/** Explains one of Terraform's errors, or returns nothing for one that is not its own. An explained error is shown only as its finding. */
export type ErrorRule = (diagnostic: PlanDiagnostic, context: RunContext) => Finding[]
