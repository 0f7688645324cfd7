import { cached } from '../base/collections'

export const FORMAT_VERSION = 1

/** These make up most of a large answer, and hold no key that needs respelling. */
const ALREADY_SPELLED = new Set(['ranges', 'steps'])
const spellings = new Map<string, string>()

function convert(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(convert)
  return typeof value === 'object' && value !== null ? snakeCased(value) : value
}

/** Respells keys as Terraform's own JSON does. Results never use a user's text as a key, so none is harmed. */
export function snakeCased(document: object): object {
  const respelled: Record<string, unknown> = {}
  for (const [key, value] of Object.entries(document)) {
    const spelling = cached(spellings, key, () => key.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`))
    respelled[spelling] = ALREADY_SPELLED.has(key) ? value : convert(value)
  }
  return respelled
}

const ENTRIES_AT_ONCE = 200

/**
 * The text of `JSON.stringify`, a piece at a time, as making a large answer whole costs more than writing it.
 * A field of the document itself may be any iterable, which is written as a list.
 */
export function* jsonPieces(document: object, indent = 0): Generator<string> {
  const [line, gap] = indent > 0 ? [`\n${' '.repeat(indent)}`, ' '] : ['', '']
  const nested = (value: unknown): string => {
    const text = JSON.stringify(value, null, indent)
    return indent > 0 ? text.replaceAll('\n', line) : text
  }
  let separator = '{'
  for (const [key, value] of Object.entries(document) as [string, unknown][]) {
    if (value === undefined) continue
    const head = `${separator}${line}${JSON.stringify(key)}:${gap}`
    separator = ','
    if (typeof value !== 'object' || value === null || !(Symbol.iterator in value)) {
      yield head + nested(value)
      continue
    }
    let isEmpty = true
    for (const entries of batchesOf(value as Iterable<unknown>)) {
      yield (isEmpty ? `${head}[` : ',') + nested(entries).slice(1, -1 - line.length)
      isEmpty = false
    }
    yield isEmpty ? `${head}[]` : `${line}]`
  }
  yield separator === '{' ? '{}' : `${line.slice(0, 1)}}`
}

function* batchesOf<Entry>(entries: Iterable<Entry>): Generator<Entry[]> {
  let batch: Entry[] = []
  for (const entry of entries) {
    if (batch.push(entry) < ENTRIES_AT_ONCE) continue
    yield batch
    batch = []
  }
  if (batch.length > 0) yield batch
}
