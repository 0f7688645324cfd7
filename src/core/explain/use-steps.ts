import type { Analysis } from '../analysis/analysis'
import { uniqueBy } from '../collections'
import type { Span } from '../hcl/source'
import type { Step } from '../step'
import { hopsIn } from '../trace/sources'
import type { Use } from '../trace/uses'
import { passageOf, spanKey, type Draft } from './reason'

export function finishStep(analysis: Analysis, { address, summary, spans, ...rest }: Draft): Step {
  return { ...analysis.step(address, summary, uniqueBy(spans, spanKey)), ...rest }
}

/** The way of a value from the block `from` to the argument that uses it. `own` is cited on the last step too. */
export function stepsToUse(analysis: Analysis, { consumer, argument, hops }: Use, from: string, own: Span[] = []): Step[] {
  const { address } = consumer
  const { steps, ownSpans, edge } = passageOf(hopsIn(hops), from, { address, block: address, action: undefined })
  const summary = consumer.kind === 'output' ? `${address} returns it` : `${address} uses it in ${argument}`
  return [...steps, { address, summary, spans: [...own, ...ownSpans], edge }].map((draft) => finishStep(analysis, draft))
}

/** For a block whose `count` or `for_each`, or that of a module around it, the source alone does not settle. */
export function ifItExists(step: Step): Step {
  return {
    ...step,
    note: [step.note, 'That is unless its count or for_each, or its module’s, leaves it no instances.'].filter(Boolean).join(' '),
  }
}
