import { listOf } from '../base/words'
import type { Facts } from './facts'

const MAX_NAMED = 3

/** What limits the trust that can be put in an explanation. */
export function planWarnings({ plan, model }: Facts, mismatched: string[]): string[] {
  const { graph, configuration } = model
  const unseen = configuration.modules.filter(({ definition }) => !definition)
  const isHidden = (block: string): boolean => unseen.some(({ prefix }) => block.startsWith(prefix))
  const onlyPlanned = [...plan.blocks.keys()].filter((block) => !graph.byAddress.has(block) && !isHidden(block))
  const onlyWritten = graph.nodes.filter(
    ({ kind, address }) => (kind === 'resource' || kind === 'data') && plan.blocks.size > 0 && !plan.blocks.has(address),
  )
  const mismatches = [
    onlyPlanned.length > 0 && `only the plan has ${listOf(onlyPlanned, MAX_NAMED)}`,
    onlyWritten.length > 0 &&
      `only the source has ${listOf(
        onlyWritten.map(({ address }) => address),
        MAX_NAMED,
      )}`,
    mismatched.length > 0 && `the source gives other values for ${listOf(mismatched, MAX_NAMED)}`,
  ].filter(Boolean)
  // Any other plan lists each object, even one that it leaves alone.
  const isRefreshOnly = plan.complete && plan.changes.length === 0
  const drifted = plan.drift.filter(({ action }) => action !== 'no-op').map(({ address }) => address)
  return [
    isRefreshOnly &&
      drifted.length > 0 &&
      `This plan only updates the state, with what was changed outside Terraform: ${listOf(drifted, MAX_NAMED)}.`,
    plan.errored && 'Terraform stopped at an error, so this plan is explained only as far as it goes.',
    !plan.errored && !plan.complete && 'This plan is targeted, so it leaves out changes that a whole plan would make.',
    [...configuration.diagnostics, ...model.inputs.diagnostics].some(({ severity }) => severity === 'error') &&
      'Part of the source cannot be read, so explanations may be wrong. Correct its errors first.',
    mismatches.length > 0 && `The plan does not match this source, so explanations may be wrong: ${mismatches.join('; ')}. Plan again.`,
    unseen.length > 0 &&
      `Changes cannot be traced inside ${listOf(
        unseen.map(({ address }) => address),
        MAX_NAMED,
      )}, whose source is not installed. Run init.`,
  ].filter((warning) => warning !== false)
}
