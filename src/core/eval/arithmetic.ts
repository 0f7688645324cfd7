import { compare, FULL_BITS, isInteger, type Float } from '../base/float'
import { fromFloat } from '../base/numbers'
import { asFloat, toPrimitive } from './convert'
import { allOf, type Trace } from './trace'
import { blank, blankFrom, isNull, list, scalar, traceOf, type Value } from './value'

/** It throws where Terraform would fail, and returns `undefined` for a case that it does not compute. */
export type Calculation = (...operands: Float[]) => Float | Float[] | boolean | undefined

export function numberValue(float: Float, trace: Trace): Value {
  const number = fromFloat(float)
  if (number === undefined) return blank('opaque', trace)
  return float.bits === FULL_BITS ? scalar(number, trace) : { type: 'scalar', scalar: number, trace, float }
}

/** Converts the operands to numbers and computes with them. */
export function calculate(calculation: Calculation, operands: Value[], trace = allOf(operands.map(traceOf))): Value {
  const converted = operands.map((operand) => toPrimitive(operand, 'number'))
  const blanked = blankFrom(converted)
  if (blanked) return blanked
  if (converted.some(isNull)) return blank('error', trace)
  const floats = converted.map(asFloat)
  try {
    const result = floats.every((float) => float !== undefined) ? calculation(...floats) : undefined
    if (result === undefined) return blank('opaque', trace)
    if (typeof result === 'boolean') return scalar(result, trace)
    if (!Array.isArray(result)) return numberValue(result, trace)
    const items = result.map((float) => numberValue(float, trace))
    return list(items, trace)
  } catch {
    return blank('error', trace)
  }
}

/** Terraform takes fractions of unlike precision for equal if it writes them alike. */
export function isAtMost(a: Float, b: Float): boolean {
  return compare(a, b) <= 0 || (a.bits !== b.bits && !isInteger(a) && !isInteger(b) && fromFloat(a) === fromFloat(b))
}
