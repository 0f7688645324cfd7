import { countActions } from '../base/actions'
import { uniqueBy } from '../base/collections'
import type { History } from '../edits/history'
import { Explainer, type Explanation } from '../explain/explain'
import { Facts } from '../explain/facts'
import { masked } from '../findings/errors/wording'
import { errorFindings } from '../findings/rules'
import { offerOf, proposalsFor } from '../fix/proposals'
import type { RootModel } from '../model/root-model'
import { diagnosticsIn, versionIn, type PlanDiagnostic } from '../plan/messages'
import { parsePlanDocument, planOf, type RawPlan } from '../plan/read'
import type { Plan, PlanOutput } from '../plan/types'
import type { PlanResult } from '../results/plan-result'

const NOTHING: Explanation = { changes: [], outputs: [], moves: [], causes: [], steps: [], warnings: [] }

export interface LearnedOutput {
  /** The JSON as it was parsed, so that nothing need parse it again. */
  document: RawPlan | undefined
  plan: Plan | undefined
  diagnostics: PlanDiagnostic[]
}

/** Reads what Terraform gave, and has the model learn the plan's secrets. */
export function learnOutput(model: RootModel, output: PlanOutput): LearnedOutput {
  const { options } = model
  const document = output.json === undefined ? undefined : parsePlanDocument(output.json)
  const plan = document && planOf(document, options.flavour)
  // OpenTofu admits to targeting only in its messages.
  if (plan && output.messages?.includes('"Resource targeting is in effect"')) plan.complete = false
  const diagnostics = diagnosticsIn(output.messages ?? '', options.root)
  // A cycle in the apply order is found after the plan is written, so the plan does not record it.
  if (plan && diagnostics.some(({ severity }) => severity === 'error')) Object.assign(plan, { errored: true, complete: false })
  if (plan) model.learn(plan)
  return { document, plan, diagnostics }
}

/** Reduces a plan to what may be shown and stored. */
export function interpret(
  model: RootModel,
  output: PlanOutput,
  history?: History,
  { plan, diagnostics } = learnOutput(model, output),
): PlanResult {
  const { secrets, options } = model
  const explainer = plan && new Explainer(new Facts(model, plan, history))
  const explanation = explainer?.explain() ?? NOTHING
  const terraformVersion = plan?.terraformVersion ?? versionIn(output.messages ?? '')
  const { findings, unexplained } = errorFindings(diagnostics, { model, explainer, history, terraformVersion })
  return {
    flavour: plan?.flavour ?? options.flavour,
    terraformVersion,
    status: plan ? (plan.complete ? 'complete' : 'partial') : 'failed',
    errored: plan?.errored,
    counts: countActions(explanation.changes),
    ...explanation,
    fixes: proposalsFor({ model, facts: explainer?.facts }).map(offerOf),
    findings,
    explainedErrors: diagnostics.flatMap((diagnostic) => (unexplained.includes(diagnostic) ? [] : secrets.mask(diagnostic.summary))),
    diagnostics: uniqueBy(
      unexplained.map((diagnostic) => masked(model, diagnostic)),
      // Terraform repeats an error for each instance.
      ({ severity, summary, detail, range }) => JSON.stringify([severity, summary, detail, range]),
    ),
  }
}
