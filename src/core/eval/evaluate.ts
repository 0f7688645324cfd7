import { attachment } from '../base/attachment'
import type { Expression, ExpressionOf } from '../hcl/ast'
import { findTraversals } from '../hcl/traversal'
import { evaluateCall } from './calls'
import { asBool, asString, toType } from './convert'
import { evaluateFor } from './loops'
import { markedLike, refinable } from './marks'
import { boundValue, type Context } from './module-instance'
import { evaluateBinary, evaluateUnary } from './operators'
import { oneOf } from './outline'
import { evaluateSteps } from './steps'
import { allOf, NO_TRACE, type Trace } from './trace'
import { blankOfType, commonType, OPAQUE, typeOf, withType } from './typing'
import { blank, blankFrom, blankIn, chosenBy, isBlank, itemsOf, keyed, list, map, scalar, shapeOf, traceOf, type Value } from './value'

const rootNames = attachment<Expression, string[]>()

/** True when an expression means the same for every instance and iteration in its module. */
function isInvariant(expression: Expression, context: Context): boolean {
  let names = rootNames.get(expression)
  if (!names) {
    const found = new Set<string>()
    findTraversals(expression, [], ({ root }) => found.add(root))
    rootNames.set(expression, (names = [...found]))
  }
  return names.every((name) => !boundValue(context, name))
}

/** Reading one cannot fail, whatever it holds. */
function isPlainName(expression: Expression): boolean {
  if (expression.kind !== 'get') return expression.kind === 'name'
  return expression.source.kind === 'name' && ['var', 'local', 'each', 'count'].includes(expression.source.name)
}

export function evaluate(expression: Expression, context: Context): Value {
  const { evaluator, scope, owner } = context
  if (expression.kind === 'literal') {
    const value = typeof expression.value === 'string' ? expression.value.normalize() : expression.value
    return scalar(value, { kind: 'literal', owner, span: expression, value })
  }
  if (!evaluator.enter()) return blank('opaque', NO_TRACE)
  try {
    // Otherwise `element(r[*].id, count.index)` would build the whole list again for each instance.
    const isShared =
      context.bindings &&
      (expression.kind === 'splat' || expression.kind === 'for' || expression.kind === 'call') &&
      isInvariant(expression, context)
    if (!isShared) {
      const value = compute(expression, context)
      if (context.onDoubt && value.type === 'opaque' && !isPlainName(expression)) context.onDoubt()
      return value
    }
    const shared = scope.memo.get(expression) ?? computeShared(expression, context)
    scope.memo.set(expression, shared)
    if (context.onDoubt && (doubted.has(shared) || blankIn(shared) === 'opaque')) context.onDoubt()
    return shared
  } finally {
    evaluator.leave()
  }
}

/** Shared values that may be failures. Each instance that tries one must hear of it, not only the first. */
const doubted = new WeakSet<Value>()

function computeShared(expression: Exclude<Expression, { kind: 'literal' }>, context: Context): Value {
  let mayFail = false
  const owner = { ...context.owner, address: context.owner.address.replace(/\[(\d+|"([^"\\]|\\.)*")\]$/, '') }
  const value = compute(expression, { ...context, owner, onDoubt: context.isTried ? () => (mayFail = true) : undefined })
  if (mayFail) doubted.add(value)
  return value
}

function compute(expression: Exclude<Expression, { kind: 'literal' }>, context: Context): Value {
  const written = (): Trace => ({ kind: 'literal', owner: context.owner, span: expression })
  switch (expression.kind) {
    case 'group':
      return evaluate(expression.inner, context)
    case 'template':
      return concatenate(
        expression.parts.map((part) => evaluate(part, context)),
        [],
      )
    case 'join': {
      const parts = evaluate(expression.loop, context)
      return isBlank(parts) ? blankOfType(parts, 'string') : concatenate(itemsOf(parts), [shapeOf(parts)])
    }
    case 'tuple': {
      const items = expression.items.map((item) => evaluate(item, context))
      return items.find(({ type }) => type === 'error') ?? withType(list(items, written()), 'structural')
    }
    case 'object':
      return withType(evaluateObject(expression, context, written()), 'structural')
    case 'conditional':
      return evaluateConditional(expression, context)
    case 'for': {
      const result = withType(evaluateFor(expression, context), 'structural')
      return markedLike(result, () => [shapeOf(result)])
    }
    case 'call':
      return evaluateCall(expression, context)
    case 'binary':
      return '+-*/%'.includes(expression.operator)
        ? blankOfType(evaluateBinary(expression, context), 'number')
        : blankOfType(refinable(evaluateBinary(expression, context)), 'bool')
    case 'unary':
      return blankOfType(evaluateUnary(expression, context), expression.operator === '-' ? 'number' : 'bool')
    case 'name':
    case 'get':
    case 'index':
    case 'splat':
      return evaluateSteps(expression, context)
    case 'element':
    case 'invalid':
      return blank('opaque', NO_TRACE)
  }
}

function concatenate(parts: Value[], more: Trace[]): Value {
  const texts = parts.map(asString)
  const traces = [...parts.map(traceOf), ...more]
  if (!texts.every((text) => text !== undefined)) return blankFrom(parts) ?? blank('error', allOf(traces))
  return scalar(texts.join(''), traces.length === 1 ? allOf(traces) : { kind: 'all', parts: traces, texts })
}

function evaluateObject({ items }: ExpressionOf<'object'>, context: Context, trace: Trace): Value {
  const pairs = items.map(({ key, value }) => ({ key: evaluate(key, context), value: evaluate(value, context) }))
  const failed = pairs.find(({ value }) => value.type === 'error')?.value ?? blankFrom(pairs.map(({ key }) => key))
  if (failed?.type === 'opaque') return blank('opaque', allOf(pairs.flatMap(({ key, value }) => [traceOf(key), traceOf(value)])))
  if (failed) return failed
  if (pairs.some(({ key }) => asString(key) === undefined)) return blank('error', trace)
  const object = map(
    pairs.map(({ key, value }) => [asString(key) ?? '', keyed(value, shapeOf(key))]),
    trace,
  )
  return items.every(({ key }) => key.kind === 'literal') ? object : markedLike(object, () => pairs.map(({ key }) => shapeOf(key)))
}

function evaluateConditional({ condition, whenTrue, whenFalse }: ExpressionOf<'conditional'>, context: Context): Value {
  const test = evaluate(condition, context)
  if (test.type === 'opaque') return chosenBy(oneOf([whenTrue, whenFalse].map((branch) => evaluate(branch, context))), shapeOf(test))
  const holds = asBool(test)
  if (holds === undefined) return isBlank(test) ? blankOfType(test, undefined) : blank('error', traceOf(test))
  const [taken, other] = holds ? [whenTrue, whenFalse] : [whenFalse, whenTrue]
  const result = unifiedWith(evaluate(taken, context), other, context)
  const untaken = (): Value[] => [context.evaluator.run(() => evaluate(other, context))]
  const remark = { kind: 'condition', owner: context.owner, span: condition, gave: test } as const
  // Terraform marks the result if either branch is marked.
  return markedLike(chosenBy(result, shapeOf(test), untaken, remark), () => untaken().map(shapeOf))
}

/** The branches share one type. Nothing changes a string, so that spares the work of the other branch. */
function unifiedWith(taken: Value, other: Expression, context: Context): Value {
  const type = typeOf(taken)
  if (type.kind === 'string' || type.kind === 'opaque' || taken.type === 'unknown' || taken.type === 'error')
    return blankOfType(taken, undefined)
  // A failure in the branch that is not taken does not count.
  const otherType = typeOf(evaluate(other, { ...context, onDoubt: undefined }))
  // A branch that cannot be computed may be a set, which would reorder this one.
  const mayReorder = otherType.kind === 'opaque' && 'items' in taken && taken.items.length > 0
  return toType(taken, mayReorder ? OPAQUE : (commonType([type, otherType]) ?? OPAQUE))
}
