import type { Key } from '../base/json'
import { keySuffix } from '../config/address'
import type { Resource, Variable } from '../config/types'
import type { Assignment, RootInputs } from '../config/variables'
import { attributeOf, ungrouped } from '../hcl/ast'
import { parseLoneExpression } from '../hcl/parse'
import { evaluate } from './evaluate'
import type { Evaluator, World } from './evaluator'
import { expansionOf, keysOf } from './expansion'
import type { Context, ModuleInstance } from './module-instance'
import { blank, blankIn, fromJson, list, map, scalar, shapeOf, toJson, type Value } from './value'
import { STATIC_WORLD } from './worlds'

/** All that the source and the variable files decide. That includes which instances a resource has, but nothing that they hold. */
export function sourceWorld(inputs: RootInputs, workspace: string | undefined): World {
  return {
    ...STATIC_WORLD,
    generic: false,
    workspace,
    resource: declaredInstances,
    input(variable, context, typed) {
      const strongest = inputs.assignments.get(variable.name)?.at(-1)
      return strongest ? typed(assignedValue(strongest, variable, context)) : STATIC_WORLD.input(variable, context, typed)
    },
  }
}

function declaredInstances(scope: ModuleInstance, resource: Resource, evaluator: Evaluator): Value {
  const instance = (key?: Key): Value =>
    blank('opaque', { kind: 'attribute', instance: scope.prefix + resource.key + keySuffix(key), path: [], unknown: false })
  const expansion = expansionOf(resource.body, evaluator.contextOf(scope, resource.key, resource.kind))
  const keys = expansion && keysOf(expansion)
  if (!keys) return instance()
  const shape = shapeOf(expansion.value)
  if (expansion.kind === 'enabled') return keys.length > 0 ? instance() : scalar(null, shape)
  return expansion.kind === 'count'
    ? list(keys.map(instance), shape)
    : map(
        keys.map((key) => [String(key), instance(key)]),
        shape,
      )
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
