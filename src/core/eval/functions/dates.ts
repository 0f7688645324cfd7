import { refuse } from './arguments'
import { onText } from './strings'
import type { PlainFunction } from './types'

interface Moment {
  /** Its UTC fields read as a clock in the moment's own zone does. */
  clock: Date
  nanoseconds: bigint
  /** Minutes east of UTC. */
  zone: number
}

const TIMESTAMP = /^(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d)(?:\.(\d+))?(?:Z|([+-])([01]\d|2[0-3]):([0-5]\d))$/
/** Go's own parser also takes some forms that RFC 3339 does not, and releases differ on which functions use it. */
const NEAR_TIMESTAMP = /^\d{4}-\d\d-\d\dT\d\d?:\d\d:\d\d([.,]\d+)?(Z|[+-]\d\d:\d\d)$/
const SECOND = 1_000_000_000n
const UNITS = new Map(Object.entries({ ns: 1, us: 1e3, µs: 1e3, μs: 1e3, ms: 1e6, s: 1e9, m: 60e9, h: 3600e9 }))
const MONTHS = 'January February March April May June July August September October November December'.split(' ')
const WEEKDAYS = 'Sunday Monday Tuesday Wednesday Thursday Friday Saturday'.split(' ')

function momentOf(text: string): Moment | undefined {
  const [, local, fraction = '', sign, hours = 0, minutes = 0] = TIMESTAMP.exec(text) ?? []
  if (!local) return NEAR_TIMESTAMP.test(text) ? undefined : refuse()
  const clock = new Date(`${local}Z`)
  // JavaScript rolls 30 February over into March.
  if (!clock.toISOString().startsWith(local)) refuse()
  const zone = (Number(hours) * 60 + Number(minutes)) * (sign === '-' ? -1 : 1)
  return { clock, nanoseconds: BigInt(fraction.padEnd(9, '0').slice(0, 9)), zone }
}

/** In nanoseconds. Go computes a fraction in doubles. */
function durationOf(text: string): bigint {
  const unsigned = text.replace(/^[+-]/, '')
  if (unsigned === '0') return 0n
  const terms = [...unsigned.matchAll(/(?=\.?\d)(\d*)(?:\.(\d*))?([^\d.]+)/gy)]
  if (terms.length === 0 || terms.map(([term]) => term).join('') !== unsigned) refuse()
  const total = terms.reduce((sum, [, whole = '', digits = '', name = '']) => {
    const [unit, fraction] = [UNITS.get(name) ?? refuse(), digits.slice(0, 18)]
    return sum + BigInt(whole) * BigInt(unit) + BigInt(Math.trunc(Number(fraction) * (unit / 10 ** fraction.length)))
  }, 0n)
  const signed = text.startsWith('-') ? -total : total
  return BigInt.asIntN(64, signed) === signed ? signed : refuse()
}

const padded = (number: number, width: number): string => String(number).padStart(width, '0')

function offsetOf(zone: number, separator: string): string {
  return (zone < 0 ? '-' : '+') + padded(Math.trunc(Math.abs(zone) / 60), 2) + separator + padded(Math.abs(zone) % 60, 2)
}

/** For each letter, what a run of one, two or more of it stands for. */
function fieldsOf({ clock, zone }: Moment): Record<string, (string | undefined)[]> {
  const [year, hour] = [clock.getUTCFullYear(), clock.getUTCHours()]
  const numerals = (number: number): string[] => [String(number), padded(number, 2)]
  const names = (name = ''): string[] => [name.slice(0, 3), name]
  return {
    Y: [undefined, padded(year % 100, 2), undefined, padded(year, 4)],
    M: [...numerals(clock.getUTCMonth() + 1), ...names(MONTHS[clock.getUTCMonth()])],
    D: numerals(clock.getUTCDate()),
    E: [undefined, undefined, ...names(WEEKDAYS[clock.getUTCDay()])],
    h: numerals(hour),
    H: numerals(hour % 12 || 12),
    A: [undefined, hour < 12 ? 'AM' : 'PM'],
    a: [undefined, hour < 12 ? 'am' : 'pm'],
    m: numerals(clock.getUTCMinutes()),
    s: numerals(clock.getUTCSeconds()),
    Z: [zone ? offsetOf(zone, ':') : 'Z', undefined, zone ? offsetOf(zone, '') : 'UTC', offsetOf(zone, ''), offsetOf(zone, ':')],
  }
}

function formatted(spec: string, moment: Moment): string {
  const fields = fieldsOf(moment)
  return spec.replace(/''|'((?:[^']|'')*'?)'(?!')|'|([a-zA-Z])\2*/g, (token, quoted?: string, letter?: string) => {
    if (token === "''") return "'"
    return quoted?.replaceAll("''", "'") ?? fields[letter ?? '']?.[token.length - 1] ?? refuse()
  })
}

function timeadd(timestamp: string, duration: string): string | undefined {
  const moment = momentOf(timestamp)
  if (!moment) return undefined
  const elapsed = moment.nanoseconds + durationOf(duration)
  const seconds = elapsed / SECOND - (elapsed % SECOND < 0n ? 1n : 0n)
  const clock = new Date(moment.clock.getTime() + Number(seconds) * 1000)
  return clock.getUTCFullYear() < 0 ? undefined : formatted("YYYY-MM-DD'T'hh:mm:ssZ", { ...moment, clock })
}

function timecmp(first: string, second: string): number | undefined {
  const [a, b] = [first, second].map(momentOf).map((at) => at && BigInt(at.clock.getTime() / 1000 - at.zone * 60) * SECOND + at.nanoseconds)
  return a === undefined || b === undefined ? undefined : Math.sign(Number(a - b))
}

export const DATE_FUNCTIONS: Record<string, PlainFunction> = {
  formatdate: onText((spec, timestamp) => {
    const moment = momentOf(timestamp)
    return moment && formatted(spec, moment)
  }),
  timeadd: onText(timeadd),
  timecmp: onText(timecmp),
}
