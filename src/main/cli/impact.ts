import { impactOf } from '../../core/impact/impact'
import { impactText } from '../../core/report/impact'
import { openEarlierPlan } from './earlier-plan'
import type { PlanCommandOptions } from './plan-options'
import { inputsOf } from './planned'
import { answerFromSource } from './question'
import { openRoot } from './workspace'

export async function impact(address: string, options: PlanCommandOptions): Promise<void> {
  const { model, basis } =
    options.plan === undefined
      ? { model: openRoot(options, { inputs: inputsOf(options) }), basis: undefined }
      : await openEarlierPlan(options)
  answerFromSource(options, () => impactOf(model, address, basis?.plan.terraformVersion, basis), impactText, model)
}
