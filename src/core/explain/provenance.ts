import type { Evaluator } from '../eval/evaluator'
import { hopsIn, sourcesOf } from '../eval/sources'
import { shapeOf, traceOf, type Value } from '../eval/value'
import type { RootModel } from '../model/root-model'
import type { Step } from '../results/step'

/** Where a value comes from, from origin to use. With `shapeOnly`, only what decides which elements a collection has. */
export function whereFrom(model: RootModel, evaluator: Evaluator, value: Value, options: { shapeOnly?: boolean } = {}): Step[] {
  const found = evaluator.run(() => sourcesOf(options.shapeOnly ? shapeOf(value) : traceOf(value), true))
  return found.flatMap(({ source, hops }) =>
    [...('span' in source ? [source] : []), ...hopsIn(hops)].map(({ owner, span }) =>
      model.step(owner.address, `${owner.address} holds it`, [span]),
    ),
  )
}
