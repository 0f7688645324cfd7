import type { Variable } from '../config/types'
import type { Assignment, RootInputs } from '../config/variables'
import { attributeOf, ungrouped } from '../hcl/ast'
import { parseLoneExpression } from '../hcl/parse'
import { evaluate } from './evaluate'
import type { World } from './evaluator'
import type { Context } from './module-instance'
import { blank, blankIn, fromJson, toJson, type Value } from './value'
import { STATIC_WORLD } from './worlds'

/** All that the source and the variable files decide. A resource could hold anything. */
export function sourceWorld(inputs: RootInputs, workspace: string | undefined): World {
  return {
    ...STATIC_WORLD,
    generic: false,
    workspace,
    input(variable, context, typed) {
      const strongest = inputs.assignments.get(variable.name)?.at(-1)
      return strongest ? typed(assignedValue(strongest, variable, context)) : STATIC_WORLD.input(variable, context, typed)
    },
  }
}

/** Text from a flag or the environment is an expression only where the variable's type is a collection or `any`. */
export function assignedValue(assignment: Assignment, { body, header }: Variable, context: Context): Value {
  if ('attribute' in assignment) return evaluate(assignment.attribute.expression, context)
  const input = { kind: 'input', owner: context.owner, span: header, by: assignment.kind } as const
  const type = attributeOf(body, 'type')?.expression
  const named = type && ungrouped(type)
  const isText = !named || (named.kind === 'name' && named.name !== 'any')
  const expression = isText ? undefined : parseLoneExpression(assignment.text)
  const parsed = expression && evaluate(expression, context)
  if (!isText && (!parsed || blankIn(parsed))) return blank('opaque', input)
  return fromJson(parsed ? toJson(parsed) : assignment.text, (_, value) => ({ ...input, value }))
}
