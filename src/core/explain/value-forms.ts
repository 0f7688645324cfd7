import { fromBase64 } from '@exodus/bytes/base64.js'
import { utf8toString } from '@exodus/bytes/utf8.js'
import { gunzipSync } from 'fflate'

/** Anything shorter is as likely to be a word. */
const BASE64 = /^[A-Za-z0-9+/]{14,}={0,2}$/
const MAX_UNPACKED = 4_000_000
const JSON_TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g

/** The text that base64 holds, gzipped or not. Binary data, such as a hash, gives nothing. */
export function decodedText(text: string): string | undefined {
  if (text.length % 4 !== 0 || !BASE64.test(text)) return undefined
  try {
    const bytes = fromBase64(text)
    const isPacked = bytes[0] === 0x1f && bytes[1] === 0x8b
    // A gzip stream ends with its unpacked size.
    if (isPacked && new DataView(bytes.buffer, bytes.byteOffset).getUint32(bytes.length - 4, true) > MAX_UNPACKED) return undefined
    const decoded = utf8toString(isPacked ? gunzipSync(bytes) : bytes)
    return /[^\P{Cc}\n\r\t]/u.test(decoded) ? undefined : decoded
  } catch {
    return undefined
  }
}

/** Every key, string and number of `tagged` is a string whose first character says which it was. */
function layOut(tagged: unknown, indent: string, label: string, lines: string[]): void {
  const inner = `${indent}  `
  if (typeof tagged === 'string' && tagged.includes('\n')) {
    lines.push(`${indent}${label}|`)
    for (const line of tagged.slice(1).split('\n')) lines.push(inner + line)
  } else if (typeof tagged === 'string')
    lines.push(indent + label + (tagged[0] === 's' ? JSON.stringify(tagged.slice(1)) : tagged.slice(1)))
  else if (typeof tagged !== 'object' || tagged === null || Object.keys(tagged).length === 0)
    lines.push(indent + label + JSON.stringify(tagged))
  else if (Array.isArray(tagged)) {
    lines.push(`${indent}${label}[`)
    for (const item of tagged) layOut(item, inner, '', lines)
    lines.push(`${indent}]`)
  } else {
    lines.push(`${indent}${label}{`)
    for (const [key, entry] of Object.entries(tagged).sort(([a], [b]) => (a < b ? -1 : 1)))
      layOut(entry, inner, `${JSON.stringify(key.slice(1))}: `, lines)
    lines.push(`${indent}}`)
  }
}

/** A JSON object or array with a leaf on each line, sorted keys and no commas, so that equal lines mean equal structure. */
export function jsonLines(text: string): string[] | undefined {
  if (!/^\s*[[{]/.test(text)) return undefined
  try {
    JSON.parse(text)
    // Read as text, a long number keeps all its digits.
    const tagged: unknown = JSON.parse(text.replace(JSON_TOKEN, (token) => (token[0] === '"' ? `"s${token.slice(1)}` : `"n${token}"`)))
    const lines: string[] = []
    layOut(tagged, '', '', lines)
    return lines
  } catch {
    return undefined
  }
}
