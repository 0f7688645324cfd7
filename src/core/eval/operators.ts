import type { BinaryOperator, ExpressionOf } from '../hcl/ast'
import { areExact, asBool, asNumber, identityOf, toPrimitive } from './convert'
import { evaluate } from './evaluate'
import type { Context } from './module-instance'
import { allOf } from './trace'
import { hasStatedType, isSameType, typeOf } from './typing'
import { blank, blankFrom, isBlank, isNull, scalar, shapeOf, traceOf, type Value } from './value'

const NUMERIC: Partial<Record<BinaryOperator, (a: number, b: number) => number | boolean>> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
  // Terraform subtracts to find a remainder, so a zero keeps no sign from the dividend as it does in JavaScript.
  '%': (a, b) => (b === 0 ? a : a % b || a - b * (a / b + 0)),
  '<': (a, b) => a < b,
  '<=': (a, b) => a <= b,
  '>': (a, b) => a > b,
  '>=': (a, b) => a >= b,
}

/** `isRounded` says that the result goes straight to `floor` or `ceil`, so a quotient need not be exact. */
export function evaluateBinary({ operator, left, right }: ExpressionOf<'binary'>, context: Context, isRounded = false): Value {
  const operands = [evaluate(left, context), evaluate(right, context)] as const
  if (operator === '&&' || operator === '||') return logical([...operands], operator === '||', context)
  const [a, b] = operands
  const compares = operator === '==' || operator === '!='
  // A collection is not null, whatever it holds.
  if (compares && operands.some(isNull) && !operands.some(isBlank))
    return scalar(operands.every(isNull) === (operator === '=='), allOf(operands.map(shapeOf)))
  const converted = compares ? [a, b] : operands.map((operand) => toPrimitive(operand, 'number'))
  const blanked = blankFrom(converted)
  if (blanked) return blanked
  const trace = allOf(operands.map(traceOf))
  if (compares) {
    const equal = areEqual(a, b)
    return equal === undefined ? blank('opaque', trace) : scalar(equal === (operator === '=='), trace)
  }
  const [x = NaN, y = NaN] = converted.map(asNumber)
  const result = NUMERIC[operator]?.(x, y) ?? NaN
  if ([x, y, result].some(Number.isNaN)) return blank('error', trace)
  const isSure = typeof result === 'boolean' || (operator === '/' ? isSureQuotient(x, y, isRounded) : areExact([x, y, result]))
  return isSure ? scalar(result, trace) : blank('opaque', trace)
}

/** Equal contents are not enough: an empty list is not `[]`, which is a tuple. */
function areEqual(a: Value, b: Value): boolean | undefined {
  if (identityOf(a) !== identityOf(b)) return false
  return hasStatedType(a) && hasStatedType(b) ? isSameType(typeOf(a), typeOf(b)) : undefined
}

function isSureQuotient(x: number, y: number, isRounded: boolean): boolean {
  if (y === 0 || !areExact([x, y])) return false
  const hasFewDecimals = Math.abs(x) < 1e9 && (x * 10_000) % y === 0
  return isRounded || hasFewDecimals || (x % y === 0 && Number.isSafeInteger(x / y))
}

/** `decisive` is the operand value that settles the result by itself. */
function logical(operands: Value[], decisive: boolean, { evaluator }: Context): Value {
  const trace = allOf(operands.map(traceOf))
  // A wrong type fails whatever the other operand is. So does null, in releases that do not stop early; the others' `&&` takes it for false.
  const isRefused = (operand: Value): boolean =>
    isNull(operand) ? !evaluator.world.shortCircuits : !isBlank(operand) && asBool(operand) === undefined
  if (operands.some(isRefused)) return blank('error', trace)
  const settling = operands.filter((operand) => (isNull(operand) ? false : asBool(operand)) === decisive)
  const isHeldUp = !evaluator.world.shortCircuits && operands.some(({ type }) => type === 'unknown' || type === 'error')
  if (settling.length > 0 && !isHeldUp) return scalar(decisive, allOf(settling.map(traceOf)))
  // An operand that cannot be computed may settle the result, and so hide a failure in the other.
  const mayHide = evaluator.world.shortCircuits && operands.some(({ type }) => type === 'opaque')
  if (mayHide && operands.some(({ type }) => type === 'error')) return blank('opaque', trace)
  return blankFrom(operands) ?? (operands.some(isNull) ? blank('error', trace) : scalar(!decisive, trace))
}

export function evaluateUnary({ operator, operand }: ExpressionOf<'unary'>, context: Context): Value {
  const value = toPrimitive(evaluate(operand, context), operator === '!' ? 'bool' : 'number')
  if (isBlank(value)) return value
  const converted = operator === '!' ? asBool(value) : asNumber(value)
  if (converted === undefined) return blank('error', traceOf(value))
  return scalar(typeof converted === 'boolean' ? !converted : -converted, traceOf(value))
}
