import { Explainer, type Explanation } from '../explain/explain'
import { Facts } from '../explain/facts'
import { diagnosticsIn } from '../plan/messages'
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
  if (plan) collectPlanSecrets(secrets, plan)
  const explanation = plan ? new Explainer(new Facts(analysis, plan)).explain() : NOTHING
  return {
    flavour: plan?.flavour ?? options.flavour,
    terraformVersion: plan?.terraformVersion,
    status: plan ? (plan.complete ? 'complete' : 'partial') : 'failed',
    errored: plan?.errored,
    counts: countActions(explanation.changes),
    ...explanation,
    diagnostics: diagnosticsIn(output.messages ?? '', options.root).map(({ severity, summary, detail, range }) => ({
      severity,
      summary: secrets.mask(summary),
      detail: secrets.mask(detail),
      range,
    })),
  }
}
