import { diagnosticsIn } from '../plan/messages'
import { readPlan } from '../plan/read'
import { countActions, type Change, type PlanResult } from '../plan/result'
import { collectPlanSecrets } from '../secrets/in-plan'
import type { Analysis } from './analysis'
import type { PlanOutput } from './types'

export function interpret(analysis: Analysis, output: PlanOutput): PlanResult {
  const { secrets, options } = analysis
  const plan = output.json === undefined ? undefined : readPlan(output.json, options.flavour)
  if (plan) collectPlanSecrets(secrets, plan)
  const changes = (plan?.changes ?? []).flatMap(({ address, block, action }): Change[] =>
    action === 'no-op' ? [] : [{ address, block, action, knockOn: false, uncertain: true, roots: [], chains: [], attributes: [] }],
  )
  return {
    flavour: plan?.flavour ?? options.flavour,
    terraformVersion: plan?.terraformVersion,
    status: plan ? (plan.complete ? 'complete' : 'partial') : 'failed',
    counts: countActions(changes),
    changes,
    outputs: [],
    moves: [],
    causes: [],
    steps: [],
    warnings: [],
    diagnostics: diagnosticsIn(output.messages ?? '', options.root).map(({ severity, summary, detail, range }) => ({
      severity,
      summary: secrets.mask(summary),
      detail: secrets.mask(detail),
      range,
    })),
  }
}
