import { Explainer, type Explanation } from '../explain/explain'
import { Facts } from '../explain/facts'
import { errorFindings } from '../findings/rules'
import { offerOf, proposalsFor } from '../fix/proposals'
import { diagnosticsIn, versionIn } from '../plan/messages'
import { readPlan } from '../plan/read'
import { countActions, type PlanResult } from '../plan/result'
import { collectPlanSecrets } from '../secrets/in-plan'
import type { Analysis } from './analysis'
import type { PlanOutput } from './types'

const NOTHING: Explanation = { changes: [], outputs: [], moves: [], causes: [], steps: [], warnings: [] }

export function interpret(analysis: Analysis, output: PlanOutput): PlanResult {
  const { secrets, options } = analysis
  const plan = output.json === undefined ? undefined : readPlan(output.json, options.flavour)
  // OpenTofu admits to targeting only in its messages.
  if (plan && output.messages?.includes('"Resource targeting is in effect"')) plan.complete = false
  const diagnostics = diagnosticsIn(output.messages ?? '', options.root)
  // A cycle in the apply order is found after the plan is written, so the plan does not record it.
  if (plan && diagnostics.some(({ severity }) => severity === 'error')) Object.assign(plan, { errored: true, complete: false })
  if (plan) collectPlanSecrets(secrets, plan)
  const explainer = plan && new Explainer(new Facts(analysis, plan))
  const explanation = explainer?.explain() ?? NOTHING
  const terraformVersion = plan?.terraformVersion ?? versionIn(output.messages ?? '')
  const { findings, unexplained } = errorFindings(diagnostics, { analysis, explainer, terraformVersion })
  return {
    flavour: plan?.flavour ?? options.flavour,
    terraformVersion,
    status: plan ? (plan.complete ? 'complete' : 'partial') : 'failed',
    errored: plan?.errored,
    counts: countActions(explanation.changes),
    ...explanation,
    fixes: proposalsFor({ analysis, facts: explainer?.facts }).map(offerOf),
    findings,
    explainedErrors: diagnostics.flatMap((diagnostic) => (unexplained.includes(diagnostic) ? [] : secrets.mask(diagnostic.summary))),
    diagnostics: unexplained.map(({ severity, summary, detail, range }) => ({
      severity,
      summary: secrets.mask(summary),
      detail: secrets.mask(detail),
      range,
    })),
  }
}
