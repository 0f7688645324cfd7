import type { Json } from '../../base/json'
import { isIdentifier } from '../../hcl/scanner'
import { textOfScalar } from '../convert'
import { compareText } from '../value'
import { charactersOf, refuse } from './arguments'
import type { PlainFunction } from './types'

interface Line {
  /** What stands before an `=`. */
  name?: string
  text: string
  /** How many more brackets it opens than it closes. */
  opens: number
}

const ESCAPES = new Map(Object.entries({ '\n': '\\n', '\r': '\\r', '\t': '\\t', '"': '\\"', '\\': '\\\\', '${': '$${', '%{': '%%{' }))

function quoted(text: string): string {
  const escaped = text.replace(/[$%]\{|["\\]|[^ \p{L}\p{M}\p{N}\p{P}\p{S}]/gu, (found) => {
    const hex = (found.codePointAt(0) ?? 0).toString(16)
    return ESCAPES.get(found) ?? (hex.length > 4 ? `\\U${hex.padStart(8, '0')}` : `\\u${hex.padStart(4, '0')}`)
  })
  return `"${escaped}"`
}

const sorted = (object: Record<string, Json>): [string, Json][] => Object.entries(object).sort(([a], [b]) => compareText(a, b))

/** Continues the last line. A list stays on it, and each attribute starts another. */
function append(lines: Line[], json: Json): Line[] {
  const write = (text: string, opens = 0): void => {
    const line = lines.at(-1) ?? refuse()
    line.text += text
    line.opens += opens
  }
  if (json === null) write('null')
  else if (typeof json !== 'object') write(typeof json === 'string' ? quoted(json) : textOfScalar(json))
  else if (Array.isArray(json)) {
    write('[', 1)
    for (const [index, item] of json.entries()) {
      if (index > 0) write(', ')
      append(lines, item)
    }
    write(']', -1)
  } else {
    write('{', 1)
    const entries = sorted(json)
    for (const [key, entry] of entries) {
      lines.push({ name: isIdentifier(key) ? key : quoted(key), text: '', opens: 0 })
      append(lines, entry)
    }
    if (entries.length > 0) lines.push({ text: '', opens: 0 })
    write('}', -1)
  }
  return lines
}

/** As `terraform fmt` does it: one indent for each line that is still open, and neighbouring one-line attributes aligned. */
function laidOut(lines: Line[]): string {
  const open: number[] = []
  const runs: Line[][] = []
  const isAligned = (line?: Line): boolean => line?.name !== undefined && line.opens === 0
  for (const line of lines) {
    const run = runs.at(-1)
    if (run && isAligned(run[0]) && isAligned(line)) run.push(line)
    else runs.push([line])
  }
  return runs
    .flatMap((run) => {
      const width = run.reduce((widest, { name = '' }) => Math.max(widest, charactersOf(name).length), 0)
      return run.map(({ name, text, opens }) => {
        for (let closes = -opens; closes > 0;) {
          const last = open.pop() ?? closes
          if (last > closes) open.push(last - closes)
          closes -= last
        }
        const margin = '  '.repeat(open.length)
        if (opens > 0) open.push(opens)
        return name === undefined ? margin + text : `${margin}${name}${' '.repeat(width - charactersOf(name).length)} = ${text}`
      })
    })
    .join('\n')
}

function encodeTfvars(json: Json): string {
  if (typeof json !== 'object' || json === null || Array.isArray(json)) refuse()
  const lines = sorted(json).flatMap(([name, entry]) => append([{ name: isIdentifier(name) ? name : refuse(), text: '', opens: 0 }], entry))
  return lines.length > 0 ? `${laidOut(lines)}\n` : ''
}

export const HCL_ENCODING_FUNCTIONS: Record<string, PlainFunction> = {
  'provider::terraform::encode_expr': (json) => laidOut(append([{ text: '', opens: 0 }], json ?? refuse())),
  'provider::terraform::encode_tfvars': encodeTfvars,
}
