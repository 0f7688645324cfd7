import { evaluate } from '../../src/core/eval/evaluate'
import { Evaluator } from '../../src/core/eval/evaluator'
import { entriesOf, isBlank, itemsOf, type Value } from '../../src/core/eval/value'
import { PlanWorld, STATIC_WORLD } from '../../src/core/eval/worlds'
import { parseLoneExpression } from '../../src/core/hcl/parse'
import type { Plan } from '../../src/core/plan/types'
import { modelOf } from './model'

/** Evaluates expressions in the root module of `files`. */
export function evaluatorFor(files: Record<string, string>, plan?: Plan) {
  const { configuration, source, inputs } = modelOf(files)
  const evaluator = new Evaluator(configuration, source, plan ? new PlanWorld(plan, 'after', inputs, 'default') : STATIC_WORLD)
  return (text: string) =>
    evaluator.run(() => evaluate(parseLoneExpression(text)!, evaluator.contextOf(evaluator.root, 'local.asked', 'local')))
}

/** JSON in which a blank reads `(unknown)`, `(opaque)` or `(error)`. */
export function shown(value: Value): unknown {
  if (isBlank(value)) return `(${value.type})`
  if (value.type === 'scalar') return value.scalar === 0 ? 0 : value.scalar
  return value.type === 'map' ? Object.fromEntries(entriesOf(value).map(([key, entry]) => [key, shown(entry)])) : itemsOf(value).map(shown)
}
