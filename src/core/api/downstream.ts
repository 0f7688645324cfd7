import { UserError } from '../base/errors'
import { nextOutputs, type Applied } from '../downstream/outputs'
import { foreseeReader, type Feed } from '../downstream/reader'
import type { History } from '../edits/history'
import { masked } from '../findings/errors/wording'
import type { RootModel } from '../model/root-model'
import type { Plan, PlanOutput } from '../plan/types'
import type { PlanResult } from '../results/plan-result'
import { learnOutput } from './interpret'

/** How Terraform refuses an output, or a part of one, that its root has yet to write. */
const AWAITS_OUTPUT = new Set(['Unsupported attribute', 'Invalid index'])

/** The root at which a prediction starts, from the real plan that its model has learned. */
export function appliedFrom(model: RootModel, plan: Plan | undefined, result: PlanResult): Applied {
  if (!plan || plan.errored) throw new UserError('This root’s plan failed, so its outputs are not known.', 'Correct that first.')
  return { result, outputs: nextOutputs(model, plan) }
}

/** `failure` says why the reader's own plan gives too little to go on. */
export function foreseenFrom(
  model: RootModel,
  output: PlanOutput,
  feeds: Feed[],
  history: History,
): ReturnType<typeof foreseeReader> | { failure?: string } {
  const { plan, diagnostics } = learnOutput(model, output)
  const errors = diagnostics.filter(({ severity }) => severity === 'error')
  const [first] = errors
  if (plan && !plan.errored) return foreseeReader(model, plan, feeds, history)
  const mayMend = plan && errors.length > 0 && errors.every(({ summary }) => AWAITS_OUTPUT.has(summary))
  const foreseen = mayMend ? foreseeReader(model, plan, feeds, history) : undefined
  if (foreseen && !foreseen.wouldFail) return foreseen
  // Terraform's details can quote another root's secret, which remote state gives without its mark.
  const error = first && masked(model, first)
  return { failure: error && `${error.summary}${error.range ? ` (${error.range.filename}:${error.range.start.line})` : ''}` }
}
