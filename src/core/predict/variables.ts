import { isChosenFile } from '../config/options'
import type { Variable } from '../config/types'
import type { Evaluator } from '../eval/evaluator'
import type { Context } from '../eval/module-instance'
import { resolveTarget } from '../eval/named'
import { assignedValue } from '../eval/source-world'
import { sourcesOf } from '../eval/sources'
import { shapeOf, type Value } from '../eval/value'
import type { RootModel } from '../model/root-model'
import type { Basis } from './basis'

export function rootVariable(evaluator: Evaluator, name: string): Value {
  const target = { kind: 'variable' as const, key: `var.${name}`, name, end: 0, rest: [] }
  return evaluator.run(() => resolveTarget(target, evaluator.contextOf(evaluator.root, target.key, 'variable'))).value
}

/** Whether the plan was given a value that its files did not decide, by a flag or the environment. */
function wasGiven({ planned, reference }: Basis, name: string): boolean {
  const strongest = reference?.model.inputs.assignments.get(name)?.at(-1)
  if (!planned || !planned.model.configuration.root.definition.variables.has(name)) return false
  // A file of which there is no old version may simply have been edited.
  if (strongest && 'attribute' in strongest && !reference?.version.records(strongest.attribute.file.name)) return false
  return sourcesOf(shapeOf(rootVariable(planned.after, name)), false).some(
    // Any variables file outranks the environment.
    ({ source }) => source.kind === 'input' && source.by !== 'environment',
  )
}

/** Whether this run's own flags or environment decide a variable. */
function isAskedFor({ inputs, options }: RootModel, name: string): boolean {
  const strongest = inputs.assignments.get(name)?.at(-1)
  if (!strongest || 'text' in strongest) return strongest !== undefined
  return isChosenFile(options, strongest.attribute.file.name)
}

/** The variables that keep the value that the plan was given, though today's files give them another. */
export function overriddenVariables(basis: Basis, { inputs }: RootModel, evaluator: Evaluator): string[] {
  return [...inputs.assignments].flatMap(([name, assignments]) => {
    const isFromFile = assignments.slice(-1).some((strongest) => !('text' in strongest))
    const isOutside = (): boolean => sourcesOf(shapeOf(rootVariable(evaluator, name)), false).some(({ source }) => source.kind === 'input')
    return isFromFile && wasGiven(basis, name) && isOutside() ? `var.${name}` : []
  })
}

/** A root variable takes what today's flags and files give it, and otherwise what the plan was given. */
export function inputOf(basis: Basis, model: RootModel, variable: Variable, context: Context, typed: (value: Value) => Value): Value {
  const strongest = model.inputs.assignments.get(variable.name)?.at(-1)
  const isKept = !strongest || (!isAskedFor(model, variable.name) && wasGiven(basis, variable.name))
  return isKept ? basis.world.input(variable, context, typed) : typed(assignedValue(strongest, variable, context))
}
