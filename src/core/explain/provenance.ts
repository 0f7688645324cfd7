import type { Evaluator } from '../eval/evaluator'
import { blank, elementsOf, traceOf, type Value } from '../eval/value'
import type { RootModel } from '../model/root-model'
import type { Step } from '../results/step'
import { membershipOf } from './provenance/resources'
import { stationsOf } from './provenance/stations'
import { Teller } from './provenance/telling'

/** Past this many stations, the instances of one declaration are told as one. */
const MAX_BY_INSTANCE = 40
const MAX_STEPS = 1000

/** Where a value comes from, from origin to use. With `shapeOnly`, only what decides which elements a collection has. */
export function whereFrom(model: RootModel, evaluator: Evaluator, value: Value, options: { shapeOnly?: boolean } = {}): Step[] {
  const trace = options.shapeOnly ? membershipOf(value) : traceOf(value)
  const allArguments = !options.shapeOnly && elementsOf(value) !== undefined
  const byInstance = stationsOf(evaluator, trace, { byBlock: false, allArguments })
  const stations = byInstance.length > MAX_BY_INSTANCE ? stationsOf(evaluator, trace, { byBlock: true, allArguments }) : byInstance
  const teller = new Teller(model, evaluator, model.hides(blank('opaque', trace)))
  const steps = stations.flatMap((station) => teller.tell(station))
  const last = steps.at(-1)
  if (!last || steps.length <= MAX_STEPS) return steps
  const note = `${steps.length - MAX_STEPS} steps before this one are left out. Ask about a part of the value to see them.`
  return [...steps.slice(0, MAX_STEPS - 1), { ...last, note }]
}
