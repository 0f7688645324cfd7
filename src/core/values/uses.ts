import { groupBy, uniqueBy } from '../base/collections'
import { counted } from '../base/words'
import { blockAddressOf } from '../config/address'
import { evaluate } from '../eval/evaluate'
import { boundValue } from '../eval/module-instance'
import type { Value } from '../eval/value'
import { soughtByName, soughtByOrigins, type Sought } from '../explain/provenance/sought'
import { usesOf, type ValueUse } from '../explain/value-uses'
import { parseLoneExpression } from '../hcl/parse'
import { traversalOf } from '../hcl/traversal'
import type { ValuePath, ValueSteps } from '../results/value'
import { Part } from './parts'
import type { Evaluated, ValueScope } from './scope'

const MAX_USES = 100
const PER_INSTANCE = new Set(['each', 'count', 'self'])

function isReference({ expression, context }: Evaluated): boolean {
  const root = traversalOf(expression, () => undefined)?.root
  return root !== undefined && !PER_INSTANCE.has(root) && !boundValue(context, root)
}

/** All of a local's expression is that local, whose uses can be told exactly. */
function asLocal({ expression, context }: Evaluated): Evaluated | undefined {
  const local = [...(context.scope.module.definition?.locals.values() ?? [])].find((each) => each.expression === expression)
  const reference = local && parseLoneExpression(`local.${local.name}`)
  return reference && { expression: reference, context, value: context.evaluator.run(() => evaluate(reference, context)) }
}

function usesIn(scope: ValueScope, evaluated: Evaluated, path: ValuePath): ValueUse[] {
  const named = asLocal(evaluated) ?? (isReference(evaluated) ? evaluated : undefined)
  const part = new Part(scope, (named ?? evaluated).value).at(path)
  const soughtAs = (value: Value): Sought => (named ? soughtByName(value, named.expression) : soughtByOrigins(value, path.length === 0))
  return part ? usesOf(scope.model, evaluated.context.evaluator, soughtAs(part.value)) : []
}

/** The arguments and outputs that a part reaches in any of `readings`, which are one subject in several scopes. */
export function usesOfPart(readings: [ValueScope, Evaluated][], path: ValuePath, isTyped: boolean): ValueSteps {
  if (isTyped && !readings.every(([, evaluated]) => isReference(evaluated)))
    return { steps: [], notes: ['Nothing uses what is only typed here. Type a name, such as local.tags, to see what uses it.'] }
  const uses = uniqueBy(
    readings.flatMap(([scope, evaluated]) => usesIn(scope, evaluated, path)),
    ({ address, argument }) => `${address} ${argument}`,
  )
  const byBlock = [...groupBy(uses, ({ address, argument }) => `${blockAddressOf(address)} ${argument}`).values()]
  const steps = byBlock.slice(0, MAX_USES).flatMap(([first, ...others]) => {
    const told = first?.steps() ?? []
    const note = `So it does in ${counted(others.length, 'other instance')}.`
    return told.map((step) => (others.length > 0 && step === told.at(-1) ? { ...step, note } : step))
  })
  const notes = byBlock.length > MAX_USES ? [`And ${counted(byBlock.length - MAX_USES, 'more use')}.`] : []
  return {
    steps: uniqueBy(steps, ({ summary, ranges }) => JSON.stringify([summary, ranges])),
    notes: uses.length > 0 ? notes : ['No argument or output was found to use it.'],
  }
}
