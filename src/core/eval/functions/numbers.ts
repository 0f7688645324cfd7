import type { Json } from '../../base/json'
import { areExact } from '../convert'
import { arrayOf, integerOf, numberOf, refuse } from './arguments'
import type { PlainFunction } from './types'

const MAX_RANGE = 1024

function range(...args: Json[]): Json | undefined {
  const numbers = args.map(numberOf)
  const [start = refuse(), end = refuse(), step = end < start ? -1 : 1] = numbers.length === 1 ? [0, ...numbers] : numbers
  if (numbers.length > 3 || (end - start) * step < 0) refuse()
  if (step === 0 || !areExact([start, end, step])) return undefined
  const length = Math.ceil((end - start) / step)
  return length > MAX_RANGE ? refuse() : Array.from({ length }, (_, index) => start + index * step)
}

function sum(list: Json): Json | undefined {
  const numbers = arrayOf(list).map(numberOf)
  if (numbers.length === 0) refuse()
  const add = (total: number, number: number): number => total + number
  return areExact([...numbers, numbers.map(Math.abs).reduce(add)]) ? numbers.reduce(add) : undefined
}

function parseint(text: Json, base: Json): Json | undefined {
  const radix = integerOf(base)
  if (typeof text !== 'string' || radix < 2 || radix > 62 || !/^[+-]?[\da-z]+$/i.test(text)) refuse()
  if (radix > 36) return undefined
  if (Array.from(text.replace(/^[+-]/, '')).some((digit) => parseInt(digit, 36) >= radix)) refuse()
  return safe(parseInt(text, radix))
}

/** Adding zero drops the sign of a negative zero, as a whole number has none. */
const safe = (number: number): number | undefined => (Number.isSafeInteger(number) ? number + 0 : undefined)

export const NUMBER_FUNCTIONS: Record<string, PlainFunction> = {
  min: (first, ...rest) => Math.min(numberOf(first), ...rest.map(numberOf)),
  max: (first, ...rest) => Math.max(numberOf(first), ...rest.map(numberOf)),
  abs: (number) => Math.abs(numberOf(number)),
  ceil: (number) => safe(Math.ceil(numberOf(number))),
  floor: (number) => safe(Math.floor(numberOf(number))),
  signum: (number) => Math.sign(integerOf(number)),
  // Go and JavaScript may round a fractional power differently.
  pow: (base, exponent) => safe(numberOf(base) ** numberOf(exponent)),
  parseint,
  sum,
  range,
}
