import { add, compare, divide, multiply, negate, remainder } from '../base/float'
import type { BinaryOperator, ExpressionOf } from '../hcl/ast'
import { calculate, isAtMost, type Calculation } from './arithmetic'
import { asBool, identityOf, toPrimitive } from './convert'
import { evaluate } from './evaluate'
import type { Context } from './module-instance'
import { allOf } from './trace'
import { hasStatedType, isSameType, typeOf } from './typing'
import { blank, blankFrom, isBlank, isNull, scalar, shapeOf, traceOf, type Value } from './value'

const NUMERIC: Record<Exclude<BinaryOperator, '&&' | '||' | '==' | '!='>, Calculation> = {
  '+': (a, b) => add(a, b),
  '-': (a, b) => add(a, negate(b)),
  '*': multiply,
  '/': (a, b) => divide(a, b),
  '%': remainder,
  '<': (a, b) => compare(a, b) < 0,
  '<=': isAtMost,
  '>': (a, b) => compare(a, b) > 0,
  '>=': (a, b) => isAtMost(b, a),
}

export function evaluateBinary({ operator, left, right }: ExpressionOf<'binary'>, context: Context): Value {
  const [a, b] = [evaluate(left, context), evaluate(right, context)]
  const operands = [a, b]
  if (operator === '&&' || operator === '||') return logical(operands, operator === '||', context)
  if (operator !== '==' && operator !== '!=') return calculate(NUMERIC[operator], operands)
  // A collection is not null, whatever it holds.
  if (operands.some(isNull) && !operands.some(isBlank))
    return scalar(operands.every(isNull) === (operator === '=='), allOf(operands.map(shapeOf)))
  const blanked = blankFrom(operands)
  if (blanked) return blanked
  const [equal, trace] = [areEqual(a, b), allOf(operands.map(traceOf))]
  return equal === undefined ? blank('opaque', trace) : scalar(equal === (operator === '=='), trace)
}

/** Equal contents are not enough: an empty list is not `[]`, which is a tuple. */
function areEqual(a: Value, b: Value): boolean | undefined {
  if (identityOf(a) !== identityOf(b)) return false
  return hasStatedType(a) && hasStatedType(b) ? isSameType(typeOf(a), typeOf(b)) : undefined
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
  const given = evaluate(operand, context)
  if (operator === '-') return isBlank(given) ? given : calculate(negate, [given], traceOf(given))
  const value = toPrimitive(given, 'bool')
  if (isBlank(value)) return value
  const holds = asBool(value)
  return holds === undefined ? blank('error', traceOf(value)) : scalar(!holds, traceOf(value))
}
