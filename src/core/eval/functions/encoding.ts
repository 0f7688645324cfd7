import type { Json } from '../../base/json'
import { textOfScalar } from '../convert'
import { compareText } from '../value'
import { refuse } from './arguments'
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

export const ENCODING_FUNCTIONS: Record<string, PlainFunction> = { jsonencode }
