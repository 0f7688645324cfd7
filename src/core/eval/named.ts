import type { Key } from '../base/json'
import { outputNameOf, type Target } from '../config/target'
import type { Variable } from '../config/types'
import { attributeOf, constantOf, type Body, type Expression } from '../hcl/ast'
import { convert } from './convert'
import { evaluate } from './evaluate'
import type { Evaluator } from './evaluator'
import { callContext, enabledAttributeOf, expansionOf, keysOf } from './expansion'
import { bounded } from './extent'
import { EPHEMERAL, SENSITIVE } from './marks'
import type { Context, ModuleInstance } from './module-instance'
import { keysTraceOf, oneOf, repeated } from './outline'
import { NO_TRACE } from './trace'
import { blank, chosenBy, isNull, list, map, routed, scalar, shapeOf, type Value } from './value'

const UNSEEN = blank('opaque', NO_TRACE)

/** The value that a reference names, and where in the source the naming ends. */
export function resolveTarget(target: Target, { evaluator, scope }: Context): { value: Value; end: number } {
  const { kind, key, name, end, rest } = target
  const { definition } = scope.module
  if (kind === 'module') {
    const outputName = outputNameOf(target)
    const [first, second] = rest
    const child = scope.child(name, first?.indexed && !evaluator.world.generic ? first.key : undefined)
    const call = definition?.calls.get(name)
    const canBeDisabled = call !== undefined && enabledAttributeOf(call.body) !== undefined
    const mayBeMissing = canBeDisabled || (first?.indexed && !evaluator.world.generic)
    const exists = !mayBeMissing || (instanceKeys(evaluator, scope, name)?.includes(child?.key) ?? true)
    // Reading just this output matters: the module's other outputs may depend on the reader.
    if (child && exists && outputName !== undefined && child.module.definition?.outputs.has(outputName)) {
      const value = outputValue(evaluator, child, outputName)
      // With no plan, the instance may or may not be there.
      const expansion = evaluator.world.generic || canBeDisabled ? callExpansion(evaluator, scope, name) : undefined
      const isInDoubt = expansion && !keysOf(expansion) && evaluator.world.generic
      const chosen =
        expansion && (isInDoubt || canBeDisabled) ? chosenBy(isInDoubt ? oneOf([value]) : value, keysTraceOf(expansion.value)) : value
      return { value: chosen, end: (first?.indexed ? second : first)?.end ?? end }
    }
  }
  const value = evaluator.remember(scope, key, () => {
    if (kind === 'module') return moduleValue(evaluator, scope, name)
    const declaration =
      kind === 'variable'
        ? definition?.variables.get(name)
        : kind === 'local'
          ? definition?.locals.get(name)
          : definition?.resources.get(key)
    if (!declaration) return UNSEEN
    if (declaration.kind === 'variable') return asDeclared(variableValue(evaluator, scope, declaration), declaration.body)
    if (declaration.kind === 'local') return bounded(evaluate(declaration.expression, evaluator.contextOf(scope, key, 'local')))
    return routed(evaluator.world.resource(scope, declaration, evaluator), declaration.kind === 'ephemeral' ? EPHEMERAL : undefined)
  })
  return { value, end }
}

export function outputValue(evaluator: Evaluator, scope: ModuleInstance, name: string): Value {
  return evaluator.remember(scope, `output.${name}`, () => {
    const output = scope.module.definition?.outputs.get(name)
    const expression = output && attributeOf(output.body, 'value')?.expression
    if (!expression) return UNSEEN
    return asDeclared(bounded(evaluate(expression, evaluator.contextOf(scope, `output.${name}`, 'output'))), output.body)
  })
}

function asDeclared(value: Value, body: Body): Value {
  const is = (name: string): boolean => String(constantOf(body, name)) === 'true'
  return routed(value, is('sensitive') ? SENSITIVE : is('ephemeral') ? EPHEMERAL : undefined)
}

function variableValue(evaluator: Evaluator, scope: ModuleInstance, variable: Variable): Value {
  const context = evaluator.contextOf(scope, `var.${variable.name}`, 'variable')
  const here = (expression: Expression): Value => evaluate(expression, context)
  const type = attributeOf(variable.body, 'type')?.expression
  const typed = (value: Value): Value => (type ? convert(value, type, here) : value)
  if (!scope.module.call) return evaluator.world.input(variable, context, typed)

  const argument = attributeOf(scope.module.call.body, variable.name)
  const given = argument && evaluate(argument.expression, { ...callContext(evaluator, scope), owner: context.owner })
  const fallback = attributeOf(variable.body, 'default')
  const usesDefault = !given || (isNull(given) && constantOf(variable.body, 'nullable') === false)
  return typed(usesDefault && fallback ? here(fallback.expression) : (given ?? UNSEEN))
}

function callExpansion(evaluator: Evaluator, scope: ModuleInstance, name: string): ReturnType<typeof expansionOf> {
  const call = scope.module.definition?.calls.get(name)
  return call && expansionOf(call.body, evaluator.contextOf(scope, `module.${name}`, 'module'))
}

function instanceKeys(evaluator: Evaluator, scope: ModuleInstance, name: string): (Key | undefined)[] | undefined {
  const expansion = callExpansion(evaluator, scope, name)
  return expansion && keysOf(expansion)
}

function moduleValue(evaluator: Evaluator, scope: ModuleInstance, name: string): Value {
  const outputsOf = (key: Key | undefined): Value => {
    const child = scope.child(name, key)
    const names = child?.module.definition?.outputs.keys()
    return child && names
      ? map(
          Array.from(names, (output) => [output, outputValue(evaluator, child, output)]),
          NO_TRACE,
        )
      : UNSEEN
  }
  const expansion = callExpansion(evaluator, scope, name)
  if (!expansion) return outputsOf(undefined)
  if (expansion.kind === 'enabled') {
    const disabled = scalar(null, NO_TRACE)
    const size = keysOf(expansion)?.length
    return chosenBy(size === 0 ? disabled : size ? outputsOf(undefined) : oneOf([outputsOf(undefined), disabled]), shapeOf(expansion.value))
  }
  const anyInstances = (): Value =>
    repeated(expansion.kind === 'count' ? 'list' : 'map', outputsOf(undefined), keysTraceOf(expansion.value))
  if (evaluator.world.generic) return anyInstances()
  if (expansion.value.type === 'unknown') return expansion.value
  const keys = keysOf(expansion) ?? evaluator.world.moduleKeys(`${scope.prefix}module.${name}`)
  if (!keys) return anyInstances()
  const shape = shapeOf(expansion.value)
  return expansion.kind === 'count'
    ? list(keys.map(outputsOf), shape)
    : map(
        keys.map((key) => [String(key), outputsOf(key)]),
        shape,
      )
}
