import type { History } from '../edits/history'
import type { Explainer } from '../explain/explain'
import type { RootModel } from '../model/root-model'
import type { PlanDiagnostic } from '../plan/messages'
import type { Finding } from '../results/finding'

/** Works from source alone, as the user types. */
export type SourceRule = (model: RootModel, terraformVersion: string | undefined) => Finding[]

export interface RunContext {
  model: RootModel
  /** Present when Terraform wrote a plan, even a partial one. */
  explainer: Explainer | undefined
  history: History | undefined
  /** Present when it is known which release ran. */
  terraformVersion: string | undefined
}

/** Explains one of Terraform's errors, or returns nothing for one that is not its own. An explained error is shown only as its finding. */
export type ErrorRule = (diagnostic: PlanDiagnostic, context: RunContext) => Finding[]
