import { utf8fromString } from '@exodus/bytes/utf8.js'
import type { Json } from '../../base/json'
import { textOfScalar } from '../convert'
import { compareText } from '../value'

const WIDTH = 80
const MAX_KEY_BYTES = 128
const BREAK = /[\n\r\u0085\u2028\u2029]/
/** The emitter counts neither a tab nor an emoji as printable. */
const UNPRINTABLE = /[^\n -~\u00a0-\ud7ff\ue000-\ufefe\uff00-\ufffd]/u
const ESCAPES = new Map(Array.from('\0\x07\b\t\n\v\f\r\x1b"\\\x85\xa0\u2028\u2029', (letter, index) => [letter, '0abtnvfre"\\N_LP'[index]]))

function escaped(letter: string): string {
  const hex = (letter.codePointAt(0) ?? 0).toString(16).toUpperCase()
  return `\\${ESCAPES.get(letter) ?? (hex.length <= 2 ? `x${hex.padStart(2, '0')}` : hex.length <= 4 ? `u${hex.padStart(4, '0')}` : `U${hex.padStart(8, '0')}`)}`
}

/** Folds at the first space past the width. `indent` is `undefined` for a key, which stays on one line. */
function quoted(text: string, start: number, indent: number | undefined): string {
  const letters = Array.from(text)
  let [result, column] = ['"', start + 1]
  for (const [index, letter] of letters.entries()) {
    // A leading byte order mark has the emitter escape every character.
    const needsEscape = letters[0] === '\uFEFF' || UNPRINTABLE.test(letter) || BREAK.test(letter) || letter === '"' || letter === '\\'
    const isInside = index > 0 && index < letters.length - 1 && letters[index - 1] !== ' '
    if (letter === ' ' && !needsEscape && indent !== undefined && column > WIDTH && isInside) {
      const lead = ' '.repeat(indent) + (letters[index + 1] === ' ' ? '\\' : '')
      result += `\n${lead}`
      column = lead.length
    } else {
      const piece = needsEscape ? escaped(letter) : letter
      result += piece
      column += piece.length
    }
  }
  return `${result}"`
}

function literal(text: string, indent: number): string {
  const endsInBreak = BREAK.test(text.slice(-1))
  const chomping = !endsInBreak ? '-' : text.length === 1 || BREAK.test(text.slice(-2, -1)) ? '+' : ''
  const lines = text.replace(/[^\n\u2028\u2029]+/g, (line) => ' '.repeat(indent) + line)
  return `|${/^[ \n\u2028\u2029]/.test(text) ? 2 : ''}${chomping}\n${lines}${endsInBreak ? '' : '\n'}`
}

const isFilled = (json: Json): json is Json[] | Record<string, Json> =>
  typeof json === 'object' && json !== null && Object.keys(json).length > 0

/** A node that starts at `column` of the current line, with its line end. A collection's later lines start there too. */
function node(json: Json, column: number, indent: number): string {
  if (typeof json === 'string') {
    const isBlock = json.includes('\n') && !UNPRINTABLE.test(json) && !/ ([\n\u2028\u2029]|$)/.test(json)
    return isBlock ? literal(json, indent) : `${quoted(json, column, indent)}\n`
  }
  if (json === null) return 'null\n'
  if (typeof json !== 'object') return `${textOfScalar(json)}\n`
  if (!isFilled(json)) return Array.isArray(json) ? '[]\n' : '{}\n'
  const margin = ' '.repeat(column)
  const inner = column + 2
  if (Array.isArray(json)) return json.map((item) => `- ${node(item, inner, inner)}`).join(margin)
  const entries = Object.entries(json).sort(([a], [b]) => compareText(a, b))
  return entries
    .map(([key, entry]) => {
      if (BREAK.test(key) || utf8fromString(key).length > MAX_KEY_BYTES)
        return `? ${node(key, inner, inner)}${margin}: ${node(entry, inner, inner)}`
      const lead = `${quoted(key, column, undefined)}:`
      if (!isFilled(entry)) return `${lead} ${node(entry, column + lead.length + 1, inner)}`
      const below = Array.isArray(entry) ? column : inner
      return `${lead}\n${' '.repeat(below)}${node(entry, below, below)}`
    })
    .join(margin)
}

/** The layout of libyaml as Terraform drives it. No JavaScript library folds and escapes in the same places. */
export function yamlencode(json: Json): string {
  const isPlain = json === null || (typeof json !== 'object' && typeof json !== 'string')
  return node(json, 0, 2) + (isPlain ? '...\n' : '')
}
