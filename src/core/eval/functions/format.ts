import { isNumeric } from '../../base/numbers'
import { asBool, asFloat, asNumber, asString } from '../convert'
import { isNull, itemsOf, toJson, type Value } from '../value'
import { charactersOf, refuse } from './arguments'
import { jsonencode } from './encoding'
import { formatNumber, type Verb } from './format-number'
import { applyPlain } from './plain'
import { blockedBy, failure, isSequence, listFrom, opaque, unsettledSet } from './structure'

const PIECE = /[^%]+|%%|%([-+ #0]*)(\d*)(?:\.(\d*))?(?:\[([1-9]\d*)\])?([a-zA-Z]?)/g
const MAX_WIDTH = 1000

/** It reads the values rather than their JSON, as a number's precision decides how it rounds. */
export const format = (spec: Value, ...args: Value[]): Value =>
  applyPlain(() => formatAll(asString(spec) ?? refuse(), args), [spec, ...args])

function formatAll(spec: string, args: Value[]): string | undefined {
  let result = ''
  let next = 0
  let used = 0
  for (const [piece, flags, width, precision, position, letter] of spec.matchAll(PIECE)) {
    if (flags === undefined) {
      result += piece === '%%' ? '%' : piece
      continue
    }
    if (position) next = Number(position) - 1
    const argument = args[next++]
    used = Math.max(used, next)
    if (argument === undefined || !letter) refuse()
    const verb = { letter, flags, width: Number(width), precision: precision === undefined ? undefined : Number(precision) }
    const text = Math.max(verb.width, verb.precision ?? 0) > MAX_WIDTH ? undefined : formatOne(argument, verb)
    if (text === undefined) return undefined
    result += text
  }
  return used < args.length ? refuse() : result
}

function formatOne(argument: Value, verb: Verb): string | undefined {
  const { letter, flags, width } = verb
  if (letter === 't') return String(asBool(argument) ?? refuse())
  if (!'vsq'.includes(letter)) {
    if (asNumber(argument) === undefined) refuse()
    const float = asFloat(argument)
    // Which of these two flags wins depends on the release of Go.
    return float && !(flags.includes('-') && flags.includes('0')) ? formatNumber(float, verb) : undefined
  }
  const text = letter === 'v' ? asItIs(argument, verb) : asText(argument, verb)
  if (text === undefined) return undefined
  const padding = (flags.includes('0') ? '0' : ' ').repeat(Math.max(0, width - charactersOf(text).length))
  return flags.includes('-') ? text + padding : padding + text
}

function asText(argument: Value, { letter, precision }: Verb): string {
  const whole = asString(argument) ?? refuse()
  const text = precision ? charactersOf(whole).slice(0, precision).join('') : whole
  return letter === 'q' ? jsonencode(text) : text
}

function asItIs(argument: Value, { flags }: Verb): string | undefined {
  if (flags.includes('#') || argument.type !== 'scalar' || isNull(argument)) return jsonencode(toJson(argument))
  if (!isNumeric(argument.scalar)) return asString(argument)
  const float = asFloat(argument)
  return float && formatNumber(float, { letter: 'g', flags: '', width: 0, precision: undefined })
}

export function formatlist(spec: Value, ...args: Value[]): Value {
  const lists = args.filter(isSequence)
  const blocked = blockedBy([spec, ...lists.flatMap((each) => unsettledSet(each) ?? [])], [spec, ...args])
  if (blocked) return blocked
  // A blank may be a list, in which case it decides how many results there are.
  if (blockedBy(args)) return (lists.length === 0 ? blockedBy(args, [spec, ...args]) : undefined) ?? opaque(spec, ...args)
  const columns = args.map((argument) => (isSequence(argument) ? itemsOf(argument) : undefined))
  const [size = 1, otherSize] = new Set(columns.flatMap((column) => column?.length ?? []))
  if (otherSize !== undefined) return failure(...lists)
  const row = (index: number): Value[] => args.map((argument, at) => columns[at]?.[index] ?? argument)
  return listFrom(
    Array.from({ length: size }, (_, index) => format(spec, ...row(index))),
    lists,
  )
}
