import { decimalOf, decimalToFloat, positional, shortestDecimal, type Decimal } from './decimal'
import { bitLength, DOUBLE_BITS, fromDouble, FULL_BITS, isInfinite, isInteger, toDouble, type Float } from './float'

/**
 * A number with more digits than a double keeps. Calling it gives its numeral, as do `String` and a template.
 * It is a function so that no walk over JSON takes it for an object and, unlike a `bigint`, it can hold a fraction and does not
 * make `JSON.stringify` throw, which writes it as a string. Equal ones are identical. It cannot be sent to another thread.
 */
export interface WideNumber {
  (): string
  toString(): string
  toJSON(): string
}

/** A plain number stands for the numeral that JavaScript prints for it: `0.1` is a tenth, not the double nearest to that. */
export type Numeric = number | WideNumber

export const isNumeric = (value: unknown): value is Numeric => typeof value === 'number' || typeof value === 'function'

/** Nothing is computed with a number that takes more digits to write, as `1e999999999` would exhaust the memory. */
const MAX_DIGITS = 10_000
/** A numeral with no more digits comes back unchanged from full precision. */
const FULL_DIGITS = 153
const NUMERAL = /^[+-]?(?=\.?\d)(\d*)(?:\.(\d*))?(?:e([+-]?\d+))?$/i

const wideNumbers = new Map<string, WeakRef<WideNumber>>()
const unused = new FinalizationRegistry<string>((numeral) => wideNumbers.get(numeral)?.deref() ?? wideNumbers.delete(numeral))

function wide(numeral: string): WideNumber {
  const known = wideNumbers.get(numeral)?.deref()
  if (known) return known
  const text = (): string => numeral
  const made = Object.assign(text, { toString: text, toJSON: text })
  wideNumbers.set(numeral, new WeakRef(made))
  unused.register(made, numeral)
  return made
}

function readDecimal(numeral: string): Decimal | undefined {
  const [, whole, fraction = '', power = 0] = NUMERAL.exec(numeral) ?? []
  return whole === undefined ? undefined : decimalOf(whole + fraction, whole.length + Number(power))
}

const isInRange = ({ digits, point }: Decimal): boolean => Math.max(digits.length, Math.abs(point)) <= MAX_DIGITS

function fromDecimal(decimal: Decimal, isNegative: boolean): Numeric {
  const numeral = (isNegative ? '-' : '') + positional(decimal)
  return readDecimal(String(Number(numeral)))?.digits === decimal.digits ? Number(numeral) : wide(numeral)
}

/** The number that Terraform reads from a decimal numeral such as `-1.5e3`, or `undefined` for other text. */
export function parseNumber(numeral: string): Numeric | undefined {
  if (/^-?\d{1,15}$/.test(numeral)) return Number(numeral)
  const decimal = readDecimal(numeral)
  if (!decimal) return undefined
  if (!isInRange(decimal)) return wide(numeral)
  return fromDecimal(decimal.digits.length > FULL_DIGITS ? shortestDecimal(decimalToFloat(decimal)) : decimal, numeral.startsWith('-'))
}

/** Terraform's text for a number, which never has an exponent. */
export function numeralOf(number: Numeric): string {
  if (typeof number === 'function') return number()
  if (Object.is(number, -0)) return '-0'
  if (!Number.isFinite(number)) return number < 0 ? '-Inf' : '+Inf'
  const text = String(number)
  const decimal = text.includes('e') ? readDecimal(text) : undefined
  return decimal ? (number < 0 ? '-' : '') + positional(decimal) : text
}

/** The number at full precision, or `undefined` if it is too long to compute with. */
export function toFloat(number: Numeric): Float | undefined {
  if (typeof number === 'number' && (Number.isSafeInteger(number) || !Number.isFinite(number))) return fromDouble(number, FULL_BITS)
  const numeral = String(number)
  const decimal = readDecimal(numeral)
  return decimal && isInRange(decimal) ? { ...decimalToFloat(decimal), sign: numeral.startsWith('-') ? -1 : 1 } : undefined
}

/** The number that Terraform writes for a result, or `undefined` if it is too long to compute with. */
export function fromFloat(float: Float): Numeric | undefined {
  const magnitude = float.exponent + bitLength(float.mantissa)
  if (isInfinite(float) || (isInteger(float) && magnitude <= DOUBLE_BITS)) return toDouble(float)
  return Math.abs(magnitude) * Math.log10(2) < MAX_DIGITS ? fromDecimal(shortestDecimal(float), float.sign < 0) : undefined
}
