import type { BinaryOperator, ExpressionOf } from '../hcl/ast'
import { asBool, asNumber, identityOf, isExact } from './convert'
import { evaluate } from './evaluate'
import type { Context } from './scope'
import { allOf } from './trace'
import { blank, blankFrom, isBlank, isNull, scalar, shapeOf, traceOf, type Value } from './value'

const NUMERIC: Partial<Record<BinaryOperator, (a: number, b: number) => number | boolean>> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
  '%': (a, b) => (b === 0 ? a : a % b),
  '<': (a, b) => a < b,
  '<=': (a, b) => a <= b,
  '>': (a, b) => a > b,
  '>=': (a, b) => a >= b,
}

export function evaluateBinary({ operator, left, right }: ExpressionOf<'binary'>, context: Context): Value {
  const operands = [evaluate(left, context), evaluate(right, context)] as const
  if (operator === '&&' || operator === '||') return logical([...operands], operator === '||', context)
  const [a, b] = operands
  const compares = operator === '==' || operator === '!='
  // A collection is not null, whatever it holds.
  if (compares && operands.some(isNull) && !operands.some(isBlank))
    return scalar(operands.every(isNull) === (operator === '=='), allOf(operands.map(shapeOf)))
  const blanked = blankFrom([a, b])
  if (blanked) return blanked
  const trace = allOf(operands.map(traceOf))
  if (compares) return scalar((identityOf(a) === identityOf(b)) === (operator === '=='), trace)
  const [x, y] = [asNumber(a), asNumber(b)]
  const result = x === undefined || y === undefined ? undefined : NUMERIC[operator]?.(x, y)
  if (result === undefined || Number.isNaN(result)) return blank('error', trace)
  // A rounded quotient is kept, because nearly all go straight to `floor` or `ceil`.
  const isSure = typeof result === 'boolean' || [x, y, operator === '/' ? 0 : result].every((number) => isExact(Number(number)))
  return isSure ? scalar(result, trace) : blank('opaque', trace)
}

/** `decisive` is the operand value that settles the result by itself. */
function logical(operands: Value[], decisive: boolean, { evaluator }: Context): Value {
  const settling = operands.filter((operand) => asBool(operand) === decisive)
  const isHeldUp = !evaluator.world.shortCircuits && operands.some(({ type }) => type === 'unknown' || type === 'error')
  if (settling.length > 0 && !isHeldUp) return scalar(decisive, allOf(settling.map(traceOf)))
  const trace = allOf(operands.map(traceOf))
  return (
    blankFrom(operands) ?? (operands.every((operand) => asBool(operand) !== undefined) ? scalar(!decisive, trace) : blank('error', trace))
  )
}

export function evaluateUnary({ operator, operand }: ExpressionOf<'unary'>, context: Context): Value {
  const value = evaluate(operand, context)
  if (isBlank(value)) return value
  const converted = operator === '!' ? asBool(value) : asNumber(value)
  if (converted === undefined) return blank('error', traceOf(value))
  return scalar(typeof converted === 'boolean' ? !converted : -converted, traceOf(value))
}
