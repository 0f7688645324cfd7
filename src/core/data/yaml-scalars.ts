import { parseNumber } from '../base/numbers'
import type { DataScalar } from './tree'

const TRUE = /^(y|Y|yes|Yes|YES|true|True|TRUE|on|On|ON)$/
const FALSE = /^(n|N|no|No|NO|false|False|FALSE|off|Off|OFF)$/
const NULL = /^(|~|null|Null|NULL)$/
const INFINITY = /^[+-]?\.(inf|Inf|INF)$/
const DECIMAL = /^[+-]?(\.\d+|\d+(\.\d*)?)([eE][+-]?\d+)?$/
const BASE64 = /^([A-Za-z\d+/]{4})*([A-Za-z\d+/]{2}==|[A-Za-z\d+/]{3}=)?$/
const TIMESTAMP = /^(\d{4})-(\d\d?)-(\d\d?)(?:([Tt]| +)(\d\d?):(\d\d?):(\d\d?)(?:[.,]\d+)?(Z|[+-]\d\d:\d\d)?)?$/
const TAGS = new Set(['', 'str', 'binary', 'bool', 'int', 'float', 'null', 'timestamp'])

/** Terraform rewrites a date or time in RFC 3339, to the second. */
function timestamp(text: string): DataScalar | undefined {
  const [, year, month = '', day = '', separator, hour = '0', minute = '0', second = '0', zone] = TIMESTAMP.exec(text) ?? []
  if (!year || /t/i.test(separator ?? '') !== (zone !== undefined)) return undefined
  const two = (parts: string[], between: string): string => parts.map((part) => part.padStart(2, '0')).join(between)
  const local = `${two([year, month, day], '-')}T${two([hour, minute, second], ':')}`
  const date = new Date(`${local}Z`)
  if (Number.isNaN(date.getTime()) || !date.toISOString().startsWith(local)) return undefined
  return local + (!zone || zone.endsWith('00:00') ? 'Z' : zone)
}

function number(written: string): DataScalar | undefined {
  const text = written.replaceAll('_', '')
  if (DECIMAL.test(text)) return parseNumber(text)
  const [, sign, digits] = /^([+-]?)(0x[\da-f]+|0o[0-7]+|0b[01]+)$/i.exec(text) ?? []
  if (!digits || BigInt(digits) >= (sign ? 2n ** 63n : 2n ** 64n)) return undefined
  return parseNumber(`${sign}${BigInt(digits)}`)
}

/** What `yamldecode` makes of a scalar, or `undefined` where it fails. `tag` is the name after `!!`, or empty. */
export function resolveScalar(text: string, tag: string, isQuoted: boolean): DataScalar | undefined {
  if (!TAGS.has(tag)) return undefined
  if (tag === 'str') return text
  if (tag === 'binary') return BASE64.test(text.replace(/[\r\n]/g, '')) ? text : undefined
  // For a text that looks like another type, its looks outrank its tag.
  if (/^([-+.\dyYnNtTfFoO~]|$)/.test(text)) {
    if (isQuoted) return text
    if (TRUE.test(text) || FALSE.test(text)) return TRUE.test(text)
    if (NULL.test(text)) return null
    if (INFINITY.test(text)) return text.startsWith('-') ? -Infinity : Infinity
    if (!tag && /^\.(nan|NaN|NAN)$/.test(text)) return undefined
    if (DECIMAL.test(text) || /^(0o[0-7]+|0x[\da-fA-F]+)$/.test(text)) return number(text)
  }
  if (tag === 'int' || tag === 'float') return number(text)
  if (tag === 'timestamp') return timestamp(text)
  if (tag === 'null') return null
  return tag === 'bool' ? undefined : (timestamp(text) ?? text)
}
