import { compact, exactDecimal, positional, roundDecimal, scientific } from '../../base/decimal'
import { isInfinite, isInteger, truncate, type Float } from '../../base/float'
import { refuse } from './arguments'

/** One `%` sequence of a format. */
export interface Verb {
  letter: string
  flags: string
  width: number
  precision: number | undefined
}

const RADIXES: Record<string, [radix: number, prefix: string]> = { b: [2, '0b'], o: [8, '0'], d: [10, ''], x: [16, '0x'], X: [16, '0x'] }

function fractionDigits(float: Float, { letter, precision }: Verb): string {
  if (letter === 'g' || letter === 'G') return compact(float, precision === 0 ? 1 : precision)
  const [exact, places] = [exactDecimal(float), precision ?? 6]
  return letter === 'f'
    ? positional(roundDecimal(exact, exact.point + places), places)
    : scientific(roundDecimal(exact, places + 1), places)
}

function padded(lead: string, digits: string, { flags, width }: Verb, takesZeros: boolean): string {
  if (flags.includes('-')) return (lead + digits).padEnd(width)
  return takesZeros && flags.includes('0') ? lead + digits.padStart(width - lead.length, '0') : (lead + digits).padStart(width)
}

/** Formats as Go formats a `big.Int` or a `big.Float`. */
export function formatNumber(float: Float, verb: Verb): string {
  const { letter, flags, precision } = verb
  const signOf = (isNegative: boolean): string => (isNegative ? '-' : flags.includes('+') ? '+' : flags.includes(' ') ? ' ' : '')
  const cased = (text: string): string => (letter === letter.toUpperCase() ? text.toUpperCase() : text)
  if ('eEfgG'.includes(letter)) {
    if (isInfinite(float)) return padded(float.sign < 0 ? '-' : flags.includes(' ') ? ' ' : '+', 'Inf', verb, false)
    return padded(signOf(float.sign < 0), cased(fractionDigits(float, verb)), verb, true)
  }
  const [radix, prefix] = RADIXES[letter] ?? refuse()
  const size = isInteger(float) ? truncate({ ...float, sign: 1 }) : refuse()
  if (size === 0n && precision === 0) return ''
  const lead = signOf(float.sign < 0 && size > 0n) + (flags.includes('#') ? prefix : '')
  return cased(padded(lead, size.toString(radix).padStart(precision ?? 0, '0'), verb, precision === undefined))
}
