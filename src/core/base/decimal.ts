import { bitLength, divide, fromInteger, FULL_BITS, type Float } from './float'

/** A number without its sign: `0.digits × 10 ** point`. The digits neither start nor end with a zero, so zero has none. */
export interface Decimal {
  readonly digits: string
  readonly point: number
}

export function decimalOf(digits: string, point: number): Decimal {
  const first = digits.search(/[^0]/)
  if (first < 0) return { digits: '', point: 0 }
  let end = digits.length
  while (digits[end - 1] === '0') end--
  return { digits: digits.slice(first, end), point: point - first }
}

/** The nearest number of full precision. */
export function decimalToFloat({ digits, point }: Decimal): Float {
  const tens = point - digits.length
  const [whole, scale] = [BigInt(digits), 10n ** BigInt(Math.abs(tens))]
  if (tens >= 0) return fromInteger(whole * scale, FULL_BITS)
  return divide(fromInteger(whole, Infinity), fromInteger(scale, Infinity), FULL_BITS)
}

/** Every digit of a finite number. */
export function exactDecimal({ mantissa, exponent }: Pick<Float, 'mantissa' | 'exponent'>): Decimal {
  const digits = String(exponent < 0 ? mantissa * 5n ** BigInt(-exponent) : mantissa << BigInt(exponent))
  return decimalOf(digits, digits.length + Math.min(exponent, 0))
}

function cut({ digits, point }: Decimal, count: number, goesUp: boolean): Decimal {
  const kept = digits.slice(0, count)
  if (!goesUp || count >= digits.length) return decimalOf(kept, point)
  const raised = String(BigInt(kept) + 1n)
  return decimalOf(raised, point + raised.length - count)
}

/** Keeps `count` digits, and rounds a half to even. */
export function roundDecimal(decimal: Decimal, count: number): Decimal {
  if (count < 0) return decimalOf('', 0)
  const rest = decimal.digits.slice(count)
  return cut(decimal, count, rest === '5' ? Number(decimal.digits[count - 1] ?? 0) % 2 === 1 : rest > '5')
}

/** The fewest digits that tell a finite number from its neighbours at its precision, chosen as Go chooses them. */
export function shortestDecimal(float: Float): Decimal {
  const exact = exactDecimal(float)
  if (float.mantissa === 0n) return exact
  const shift = float.bits + 1 - bitLength(float.mantissa)
  const halves = float.mantissa << BigInt(shift)
  const bound = (step: bigint): string => exactDecimal({ mantissa: halves + step, exponent: float.exponent - shift }).digits
  const [lower, upper] = [bound(-1n), bound(1n)]
  const mayTouch = (halves & 2n) === 0n
  for (let index = 0; index < exact.digits.length; index++) {
    const [low = 0, digit = 0, high = 0] = [lower, exact.digits, upper].map((digits) => Number(digits[index] ?? 0))
    const mayGoDown = low !== digit || (mayTouch && index + 1 === lower.length)
    const mayGoUp = digit !== high && (mayTouch || digit + 1 < high || index + 1 < upper.length)
    if (mayGoDown && mayGoUp) return roundDecimal(exact, index + 1)
    if (mayGoDown || mayGoUp) return cut(exact, index + 1, mayGoUp)
  }
  return exact
}

/** `123.450`, padded to `places` after the point. */
export function positional({ digits, point }: Decimal, places = 0): string {
  const whole = point > 0 ? digits.slice(0, point).padEnd(point, '0') : '0'
  const fraction = (point < 0 ? '0'.repeat(-point) + digits : digits.slice(point)).padEnd(places, '0')
  return fraction ? `${whole}.${fraction}` : whole
}

/** `1.2345e+02`, padded to `places` after the point. */
export function scientific({ digits, point }: Decimal, places = 0): string {
  const power = digits ? point - 1 : 0
  return `${positional({ digits, point: 1 }, places)}e${power < 0 ? '-' : '+'}${String(Math.abs(power)).padStart(2, '0')}`
}

/** Go's `%g`. Without a count of digits, it takes the fewest that will do. */
export function compact(float: Float, count?: number): string {
  const decimal = count === undefined ? shortestDecimal(float) : roundDecimal(exactDecimal(float), count)
  return decimal.point < -3 || decimal.point > (count ?? 6) ? scientific(decimal) : positional(decimal)
}
