/** Terraform's numbers, which are Go's `big.Float`: `sign × mantissa × 2 ** exponent`. Infinity has an infinite exponent. */
export interface Float {
  readonly sign: 1 | -1
  readonly mantissa: bigint
  readonly exponent: number
  /** The precision. An operation rounds to the greater of its operands'. */
  readonly bits: number
}

/** The precision of a number that is read from text, of one that Terraform counts, and of one that it computes in doubles. */
export const FULL_BITS = 512
export const COUNT_BITS = 64
export const DOUBLE_BITS = 53

export const bitLength = (whole: bigint): number => (whole === 0n ? 0 : whole.toString(2).length)
export const isInfinite = ({ exponent }: Float): boolean => exponent === Infinity
export const negate = (float: Float): Float => ({ ...float, sign: float.sign === 1 ? -1 : 1 })

/** Divides, and rounds a half to even. */
export function roundedQuotient(dividend: bigint, divisor: bigint): bigint {
  const quotient = dividend / divisor
  const excess = (dividend % divisor) * 2n - divisor
  return excess > 0n || (excess === 0n && quotient % 2n === 1n) ? quotient + 1n : quotient
}

/** Leaves the mantissa odd, so that a number has one form. */
function rounded(sign: 1 | -1, whole: bigint, exponent: number, bits: number): Float {
  if (whole === 0n) return { sign, mantissa: 0n, exponent: 0, bits }
  const dropped = Math.max(0, bitLength(whole) - bits)
  const mantissa = dropped ? roundedQuotient(whole, 1n << BigInt(dropped)) : whole
  const zeros = bitLength(mantissa & -mantissa) - 1
  return { sign, mantissa: mantissa >> BigInt(zeros), exponent: exponent + dropped + zeros, bits }
}

export function fromInteger(integer: bigint, bits: number): Float {
  return integer < 0n ? rounded(-1, -integer, 0, bits) : rounded(1, integer, 0, bits)
}

/** The double's own binary value. Throws for NaN, as Terraform fails where one would arise. */
export function fromDouble(double: number, bits: number): Float {
  if (Number.isNaN(double)) throw new RangeError('The result is not a number')
  const sign = double < 0 || Object.is(double, -0) ? -1 : 1
  if (!Number.isFinite(double)) return { sign, mantissa: 1n, exponent: Infinity, bits }
  let [whole, exponent] = [Math.abs(double), 0]
  for (; !Number.isInteger(whole); exponent--) whole *= 2
  return rounded(sign, BigInt(whole), exponent, bits)
}

export function toDouble({ sign, mantissa, exponent }: Float): number {
  const near = rounded(sign, mantissa, exponent, DOUBLE_BITS)
  return sign * Number(near.mantissa) * 2 ** near.exponent
}

export const isInteger = (float: Float): boolean => float.exponent >= 0 && !isInfinite(float)

/** Drops the fraction. Throws for infinity. */
export const truncate = ({ sign, mantissa, exponent }: Float): bigint => BigInt(sign) * (mantissa << BigInt(exponent))

const isSpecial = (float: Float): boolean => float.mantissa === 0n || isInfinite(float)

/** Zeros and infinities follow the rules of doubles, for which any other operand counts only by its sign. */
const standIn = (float: Float): number => float.sign * (isInfinite(float) ? Infinity : float.mantissa === 0n ? 0 : 1)

export function add(a: Float, b: Float, bits = Math.max(a.bits, b.bits)): Float {
  if (isInfinite(a) || isInfinite(b) || (isSpecial(a) && isSpecial(b))) return fromDouble(standIn(a) + standIn(b), bits)
  const exponent = Math.min(a.exponent, b.exponent)
  const sum = truncate({ ...a, exponent: a.exponent - exponent }) + truncate({ ...b, exponent: b.exponent - exponent })
  return sum < 0n ? rounded(-1, -sum, exponent, bits) : rounded(1, sum, exponent, bits)
}

function product(a: Float, b: Float, bits: number): Float {
  if (isSpecial(a) || isSpecial(b)) return fromDouble(standIn(a) * standIn(b), bits)
  return rounded(a.sign === b.sign ? 1 : -1, a.mantissa * b.mantissa, a.exponent + b.exponent, bits)
}

/** Terraform multiplies at full precision, and keeps as much of it as the product needs. */
export function multiply(a: Float, b: Float): Float {
  const result = product(a, b, FULL_BITS)
  return { ...result, bits: Math.max(a.bits, b.bits, bitLength(result.mantissa)) }
}

export function divide(a: Float, b: Float, bits = Math.max(a.bits, b.bits)): Float {
  if (isSpecial(a) || isSpecial(b)) return fromDouble(standIn(a) / standIn(b), bits)
  const shift = bits + 2 + bitLength(b.mantissa)
  const dividend = a.mantissa << BigInt(shift)
  // One more bit records a remainder, so that what is just over a half is not rounded as a half.
  const quotient = (dividend / b.mantissa) * 2n + (dividend % b.mantissa === 0n ? 0n : 1n)
  return rounded(a.sign === b.sign ? 1 : -1, quotient, a.exponent - b.exponent - shift - 1, bits)
}

/** Terraform subtracts the whole multiples, and rounds each step to the dividend's precision. */
export function remainder(a: Float, b: Float): Float {
  if (b.mantissa === 0n) return a
  return add(a, negate(product(b, fromInteger(truncate(divide(a, b)), a.bits), a.bits)), a.bits)
}

/** Negative, zero or positive. */
export function compare(a: Float, b: Float): number {
  if (isSpecial(a) || isSpecial(b)) return standIn(a) === standIn(b) ? 0 : standIn(a) - standIn(b)
  return standIn(add(a, negate(b)))
}
