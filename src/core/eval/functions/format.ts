import type { Json } from '../../base/json'
import { asBool } from '../convert'
import { fromJson, itemsOf, type Value } from '../value'
import { charactersOf, integerOf, numberOf, refuse, textOf } from './arguments'
import { jsonencode } from './encoding'
import { applyPlain } from './plain'
import { blockedBy, failure, isSequence, listFrom, opaque, unsettledSet } from './structure'

const PIECE = /[^%]+|%%|%([-+ #0]*)(\d*)(?:\.(\d*))?(?:\[([1-9]\d*)\])?([a-zA-Z]?)/g
const RADIXES: Record<string, number> = { b: 2, o: 8, d: 10, x: 16, X: 16 }
const MAX_WIDTH = 1000

export function format(spec: Json, ...args: Json[]): string | undefined {
  let result = ''
  let next = 0
  let used = 0
  for (const [piece, flags, width, precision, position, verb] of textOf(spec).matchAll(PIECE)) {
    if (flags === undefined) {
      result += piece === '%%' ? '%' : piece
      continue
    }
    if (position) next = Number(position) - 1
    const argument = args[next++]
    used = Math.max(used, next)
    if (argument === undefined || !verb) refuse()
    const text = Number(width) > MAX_WIDTH ? undefined : formatOne(argument, verb, flags, Number(width), precision)
    if (text === undefined) return undefined
    result += text
  }
  return used < args.length ? refuse() : result
}

function formatOne(argument: Json, verb: string, flags: string, width: number, precision: string | undefined): string | undefined {
  if (/[+ #]/.test(flags) || (flags.includes('-') && flags.includes('0'))) return undefined
  const text = bodyOf(argument, verb, precision)
  if (text === undefined || verb === 't') return text
  const padding = (flags.includes('0') ? '0' : ' ').repeat(Math.max(0, width - charactersOf(text).length))
  if (flags.includes('-')) return text + padding
  const isSigned = flags.includes('0') && text.startsWith('-') && (verb === 'f' || verb in RADIXES)
  return isSigned ? `-${padding}${text.slice(1)}` : padding + text
}

function bodyOf(argument: Json, verb: string, precision: string | undefined): string | undefined {
  if (verb === 's' || verb === 'q') {
    if (precision !== undefined && Number(precision) === 0) return undefined
    const text = precision ? charactersOf(textOf(argument)).slice(0, Number(precision)).join('') : textOf(argument)
    return verb === 'q' ? jsonencode(text) : text
  }
  if (verb === 'f') {
    const [number, digits] = [numberOf(argument), Number(precision ?? 6)]
    // Terraform's numbers are wider than doubles, so only a result that needs no rounding is sure to match.
    return digits <= 6 && Math.abs(number) < 1e9 && Number(number.toFixed(digits)) === number ? number.toFixed(digits) : undefined
  }
  if (precision !== undefined || 'eEgG'.includes(verb)) return undefined
  if (verb === 't') return String(asBool(fromJson(argument)) ?? refuse())
  if (verb === 'v') {
    const needsExponent = typeof argument === 'number' && argument !== 0 && (Math.abs(argument) >= 1e6 || Math.abs(argument) < 1e-4)
    return typeof argument === 'string' ? argument : needsExponent ? undefined : jsonencode(argument)
  }
  const digits = integerOf(argument).toString(RADIXES[verb] ?? refuse())
  return verb === 'X' ? digits.toUpperCase() : digits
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
    Array.from({ length: size }, (_, index) => applyPlain(format, [spec, ...row(index)])),
    lists,
  )
}
