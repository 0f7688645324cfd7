import {
  add,
  bitLength,
  compare,
  COUNT_BITS,
  DOUBLE_BITS,
  fromDouble,
  fromInteger,
  isInfinite,
  toDouble,
  truncate,
  type Float,
} from '../../base/float'
import { calculate, isAtMost, numberValue } from '../arithmetic'
import { allOf } from '../trace'
import { blankFrom, counted, itemsOf, traceOf, type Value } from '../value'
import { asInteger, refuse } from './arguments'
import { logarithm, power } from './doubles'
import { failure, isSequence } from './structure'
import type { StructuralFunction } from './types'

const MAX_RANGE = 1024
const ZERO = fromDouble(0, DOUBLE_BITS)
const DIGITS = '0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ'

function range(...numbers: Float[]): Float[] | undefined {
  const [start = refuse(), end = refuse(), given] = numbers.length === 1 ? [ZERO, ...numbers] : numbers
  const step = given ?? fromDouble(compare(end, start) < 0 ? -1 : 1, COUNT_BITS)
  if (numbers.length > 3 || compare(end, start) * compare(step, ZERO) < 0) refuse()
  if (step.mantissa === 0n) return undefined
  const items: Float[] = []
  for (let next = start; !(step.sign < 0 ? isAtMost(next, end) : isAtMost(end, next)); next = add(next, step))
    if (items.push(next) > MAX_RANGE) refuse()
  return items
}

function sum(source: Value, ...extra: Value[]): Value {
  const total = (...numbers: Float[]): Float => numbers.reduce((a, b) => add(a, b))
  const fits = isSequence(source) && extra.length === 0
  return blankFrom([source]) ?? (fits ? calculate(total, itemsOf(source), traceOf(source)) : failure(source))
}

function parseint(source: Value, base: Value, ...extra: Value[]): Value {
  const blanked = blankFrom([source, base])
  if (blanked) return blanked
  const radix = asInteger(base) ?? 0
  const text = source.type === 'scalar' && typeof source.scalar === 'string' ? source.scalar : ''
  const digits = Array.from((radix > 36 ? text : text.toLowerCase()).replace(/^[+-]/, ''), (digit) => DIGITS.indexOf(digit))
  const isSound = radix >= 2 && radix <= DIGITS.length && /^[+-]?[\da-z]+$/i.test(text) && digits.every((digit) => digit < radix)
  if (!isSound || extra.length > 0) return failure(source, base)
  const whole = digits.reduce((total, digit) => total * BigInt(radix) + BigInt(digit), 0n)
  const float = fromInteger(text.startsWith('-') ? -whole : whole, Math.max(COUNT_BITS, bitLength(whole)))
  return numberValue(float, allOf([source, base].map(traceOf)))
}

function signum(source: Value, ...extra: Value[]): Value {
  const integer = extra.length === 0 ? asInteger(source) : undefined
  return blankFrom([source]) ?? (integer === undefined ? failure(source) : counted(Math.sign(integer), traceOf(source)))
}

function roundTowards(direction: 1 | -1, float: Float): Float {
  if (isInfinite(float)) return float
  const whole = truncate(float)
  return fromInteger(float.exponent < 0 && float.sign === direction ? whole + BigInt(direction) : whole, float.bits)
}

function ofOne(compute: (number: Float) => Float): StructuralFunction {
  return (...args) => calculate((number = refuse(), ...extra) => (extra.length > 0 ? refuse() : compute(number)), args)
}

function inDoubles(compute: (a: number, b: number) => number | undefined): StructuralFunction {
  const narrowed = (float: Float): number => (isInfinite(float) || Number.isFinite(toDouble(float)) ? toDouble(float) : refuse())
  return (...args) =>
    calculate((a = refuse(), b = refuse(), ...extra) => {
      const result = extra.length > 0 ? refuse() : compute(narrowed(a), narrowed(b))
      return result === undefined ? undefined : fromDouble(result, DOUBLE_BITS)
    }, args)
}

/** These take values rather than JSON, which does not say what precision a number has. */
export const NUMBER_FUNCTIONS: Record<string, StructuralFunction> = {
  min: (...args) => calculate((...numbers) => numbers.reduce((least, each) => (compare(each, least) < 0 ? each : least)), args),
  max: (...args) => calculate((...numbers) => numbers.reduce((most, each) => (compare(each, most) > 0 ? each : most)), args),
  abs: ofOne((number) => ({ ...number, sign: 1 })),
  ceil: ofOne((number) => roundTowards(1, number)),
  floor: ofOne((number) => roundTowards(-1, number)),
  pow: inDoubles(power),
  log: inDoubles((number, base) => logarithm(number) / logarithm(base)),
  range: (...args) => calculate(range, args),
  signum,
  parseint,
  sum,
}
