import { uniqueBy } from '../base/collections'
import { hopsIn } from '../eval/sources'
import type { Use } from '../eval/uses'
import type { Span } from '../hcl/source'
import type { RootModel } from '../model/root-model'
import type { Step } from '../results/step'
import { passageOf, spanKey, type UnquotedStep } from './reason'

export function finishStep(model: RootModel, { address, summary, spans, removed, ...rest }: UnquotedStep): Step {
  const step = { ...model.step(address, summary, uniqueBy(spans, spanKey)), ...rest }
  return removed === undefined ? step : { ...step, snippets: step.snippets.with(0, `(removed) ${removed}`) }
}

/** The way of a value from the block `from` to the argument that uses it. `own` is cited on the last step too. */
export function stepsToUse(model: RootModel, { consumer, argument, hops }: Use, from: string, own: Span[] = []): Step[] {
  const { address } = consumer
  const { steps, ownSpans, edge } = passageOf(hopsIn(hops), from, { address, block: address, action: undefined })
  const summary = consumer.kind === 'output' ? `${address} returns it` : `${address} uses it in ${argument}`
  return [...steps, { address, summary, spans: [...own, ...ownSpans], edge }].map((unquoted) => finishStep(model, unquoted))
}

/** For a block whose `count` or `for_each`, or that of a module around it, the source alone does not settle. */
export function ifItExists(step: Step): Step {
  return {
    ...step,
    note: [step.note, 'That is unless its count or for_each, or its module’s, leaves it no instances.'].filter(Boolean).join(' '),
  }
}
