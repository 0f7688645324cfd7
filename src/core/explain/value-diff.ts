import { childOf, sameJson, type Json } from '../base/json'
import { isNumeric, numeralOf } from '../base/numbers'
import { holdsSecret } from '../eval/marks'
import type { Value } from '../eval/value'
import type { ValueDiff } from '../results/value-diff'
import type { Secrets } from '../secrets/secrets'
import { diffLines } from './line-diff'
import { decodedText, jsonLines } from './value-forms'

/** Both decoded, where both are base64. An empty text is the base64 of itself. */
function decodedPair(before: string, after: string): [string, string] | undefined {
  const [was, is] = [before && decodedText(before), after && decodedText(after)]
  return was === undefined || is === undefined ? undefined : [was, is]
}

function lineEndOf(text: string): string | undefined {
  const [hasCrlf, hasLf] = [text.includes('\r\n'), /(?<!\r)\n/.test(text)]
  return hasCrlf === hasLf ? undefined : hasCrlf ? 'CRLF' : 'LF'
}

/** What holds for the whole text is said once, so that it does not bury the lines that were edited. */
function textDiff(before: string, after: string): { olds: string[]; nows: string[]; notes: string[] } {
  const [oldEnd, newEnd] = [lineEndOf(before), lineEndOf(after)]
  const isMixed = [before, after].some((text) => text.includes('\n') && !lineEndOf(text))
  const linesOf = (text: string): string[] => (text ? (isMixed ? text : text.replaceAll('\r\n', '\n')).replace(/\n$/, '').split('\n') : [])
  const notes = [
    oldEnd && newEnd && oldEnd !== newEnd && `line ends change from ${oldEnd} to ${newEnd}`,
    before &&
      after &&
      before.endsWith('\n') !== after.endsWith('\n') &&
      `the final line end is ${after.endsWith('\n') ? 'added' : 'removed'}`,
  ]
  return { olds: linesOf(before), nows: linesOf(after), notes: notes.flatMap((note) => note || []) }
}

function jsonText(json: Json): string {
  if (isNumeric(json)) return numeralOf(json)
  if (typeof json !== 'object' || json === null) return JSON.stringify(json)
  if (Array.isArray(json)) return `[${json.map(jsonText).join()}]`
  // An attribute that is not set is null in a plan, and would only lengthen a block.
  const entries = Object.entries(json).filter(([, part]) => part !== null)
  return `{${entries.map(([key, part]) => `${JSON.stringify(key)}:${jsonText(part)}`).join()}}`
}

const textOf = (json: Json | undefined): string => (json == null ? '' : typeof json === 'string' ? json : jsonText(json))

function isTainted(json: Json | undefined, secrets: Secrets): boolean {
  if (typeof json !== 'object') return json !== undefined && typeof json !== 'boolean' && secrets.taints(String(json))
  return Object.entries(json ?? {}).some(([key, part]) => (!Array.isArray(json) && secrets.taints(key)) || isTainted(part, secrets))
}

/**
 * How two values differ, line by line. There is none for equal values, nor when either holds a known secret,
 * as the other may hold an unknown one in its place. The caller must rule out values that are marked sensitive.
 */
export function valueDiff(before: Json | undefined, after: Json | undefined, secrets: Secrets): ValueDiff | undefined {
  const written = [textOf(before), textOf(after)] as const
  if (written[0] === written[1]) return undefined
  const [was, is] = decodedPair(...written) ?? written
  const [oldJson, newJson] = [was ? jsonLines(was) : [], is ? jsonLines(is) : []]
  const isJson = oldJson !== undefined && newJson !== undefined
  const { olds, nows, notes } = isJson ? { olds: oldJson, nows: newJson, notes: [] } : textDiff(was, is)
  // Laying JSON out undoes its escapes, which may have hidden a secret.
  const texts = [was, is, olds.join('\n'), nows.join('\n'), ...written.flatMap((text) => decodedText(text) ?? [])]
  if (isTainted([before ?? null, after ?? null, ...texts], secrets)) return undefined
  const lines = diffLines(olds, nows, isJson)
  const note = [
    (was !== written[0] || is !== written[1]) && 'decoded from base64',
    ...notes,
    lines.length === 0 && notes.length === 0 && (was === is ? 'the same text in another encoding' : 'the same JSON in another form'),
  ]
    .filter(Boolean)
    .join('; ')
  return { format: isJson ? 'json' : 'text', lines, ...(note && { note }) }
}

/** The text that a hash or an encoding was made of, unless it is binary or marked secret. Ask `RootModel.hides` before showing it. */
export function textBehind(value: Value): string | undefined {
  const text = value.behind && !holdsSecret(value) ? value.behind() : undefined
  return text === undefined || /[\0\uFFFD]/.test(text) ? undefined : text
}

/** Whether a text would be unreadable between quotes, however short it is. */
export function isDocument(text: string): boolean {
  return /[\n\r]/.test(text) || (text.includes('"') && jsonLines(text) !== undefined) || decodedText(text) !== undefined
}

function sameButForForm(before: Json | undefined, after: Json | undefined): boolean {
  if (typeof before === 'string' && typeof after === 'string') {
    if (before === after) return true
    const [was, is] = decodedPair(before, after) ?? [before, after]
    const [oldJson, newJson] = [jsonLines(was), jsonLines(is)]
    // Space that parts two words, or that stands inside a JSON string, is content.
    return oldJson && newJson ? sameJson(oldJson, newJson) : sameJson(was.match(/\S+/g), is.match(/\S+/g))
  }
  if (typeof before !== 'object' || typeof after !== 'object' || before === null || after === null) return before === after
  const keys = [...new Set([before, after].flatMap(Object.keys))]
  return Array.isArray(before) === Array.isArray(after) && keys.every((key) => sameButForForm(childOf(before, key), childOf(after, key)))
}

/** Whether two values differ, but only in white space, line ends or the order of JSON keys. */
export function isCosmetic(before: Json | undefined, after: Json | undefined): boolean {
  return !sameJson(before, after) && sameButForForm(before, after)
}
