import type { Json } from '../../base/json'
import { textOfScalar } from '../convert'
import { compareText } from '../value'
import { refuse, textOf } from './arguments'
import type { PlainFunction } from './types'

export function jsonencode(json: Json): string {
  if (typeof json === 'string')
    return JSON.stringify(json).replace(/[<>&\u2028\u2029]/g, (each) => `\\u${each.charCodeAt(0).toString(16).padStart(4, '0')}`)
  if (json === null) return 'null'
  if (json === Infinity || json === -Infinity) refuse()
  if (typeof json !== 'object') return textOfScalar(json)
  if (Array.isArray(json)) return `[${json.map(jsonencode).join()}]`
  const entries = Object.entries(json).sort(([a], [b]) => compareText(a, b))
  return `{${entries.map(([key, entry]) => `${jsonencode(key)}:${jsonencode(entry)}`).join()}}`
}

function jsondecode(source: Json): Json | undefined {
  const text = textOf(source)
  const json = JSON.parse(text) as Json
  const losesDigits = /[\d.]{17}|\d{16}|e[+-]?\d{3}/i.test(text.replace(/"(?:[^"\\]|\\.)*"/g, ''))
  return losesDigits ? undefined : json
}

/** Quoted fields are not computed. */
function csvdecode(source: Json): Json | undefined {
  const text = textOf(source)
  if (/"|\r(?!\n)/.test(text)) return undefined
  const [header = refuse(), ...rows] = text
    .split(/\r?\n/)
    .filter(Boolean)
    .map((line) => line.split(','))
  if (new Set(header).size < header.length || rows.some(({ length }) => length !== header.length)) refuse()
  return rows.map((row) => Object.fromEntries(header.map((name, index) => [name, row[index] ?? ''])))
}

export const ENCODING_FUNCTIONS: Record<string, PlainFunction> = { jsonencode, jsondecode, csvdecode }
