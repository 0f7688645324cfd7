import type { Key } from '../base/json'
import { keySuffix } from '../config/address'
import type { Resource, Variable } from '../config/types'
import type { Assignment, RootInputs } from '../config/variables'
import { attributeOf, ungrouped } from '../hcl/ast'
import { parseLoneExpression } from '../hcl/parse'
import { evaluate } from './evaluate'
import type { Evaluator, World } from './evaluator'
import { expansionOf, keysOf } from './expansion'
import { PUBLIC } from './marks'
import type { Context, ModuleInstance } from './module-instance'
import { allOf, type Trace } from './trace'
import { blank, blankIn, elementOf, fromJson, keyed, list, map, routed, scalar, shapeOf, toJson, type Value } from './value'
import { STATIC_WORLD } from './worlds'

/** All that the source and the variable files decide. That includes which instances a resource has, but no argument, which a provider may rewrite. */
export function sourceWorld(inputs: RootInputs, workspace: string | undefined): World {
  return {
    ...STATIC_WORLD,
    generic: false,
    workspace,
    resource: asDeclared,
    input(variable, context, typed) {
      const strongest = inputs.assignments.get(variable.name)?.at(-1)
      return strongest ? typed(assignedValue(strongest, variable, context)) : STATIC_WORLD.input(variable, context, typed)
    },
  }
}

/** A resource with the instances that today's source gives it. Each needs a plan unless `find` has it. */
export function asDeclared(
  scope: ModuleInstance,
  resource: Resource,
  evaluator: Evaluator,
  find?: (key: Key | undefined, count: number) => Value | undefined,
): Value {
  const address = scope.prefix + resource.key
  const unplanned = (key?: Key): Trace => ({ kind: 'attribute', instance: address + keySuffix(key), path: [], unknown: false })
  const context = evaluator.contextOf(scope, resource.key, resource.kind)
  const expansion = expansionOf(resource.body, context)
  const keys = expansion && keysOf(expansion)
  const instance = (key?: Key): Value => find?.(key, keys?.length ?? 1) ?? blank('opaque', unplanned(key))
  if (!expansion) return instance()
  const shape = shapeOf(routed(routed(expansion.value, { kind: 'hop', owner: context.owner, span: expansion.attribute }), PUBLIC))
  if (!keys) return blank('opaque', allOf([unplanned(), shape]))
  if (expansion.kind === 'enabled') return keys.length > 0 ? instance() : scalar(null, shape)
  if (expansion.kind === 'count') return list(keys.map(instance), shape)
  const keyTraceOf = (key: string): Trace => elementOf(expansion.value, key)?.keyTrace ?? shape
  return map(
    keys.map(String).map((key) => [key, keyed(instance(key), keyTraceOf(key))]),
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
