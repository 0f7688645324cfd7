import { parseNumber, type Numeric } from '../base/numbers'
import { Scanner } from './scanner'
import type { SourceFile, Span } from './source'

export type JsonString = Span & { kind: 'string'; value: string }

export interface JsonProperty {
  key: JsonString
  value: JsonNode
}

/** JSON with positions, in which a key may repeat, as HCL allows. */
export type JsonNode =
  | JsonString
  | (Span & { kind: 'scalar'; value: Numeric | boolean | null })
  | (Span & { kind: 'array'; items: JsonNode[] })
  | (Span & { kind: 'object'; properties: JsonProperty[] })

const SPACE = /[ \t\r\n]+/y
const STRING_PART = /[ !#-[\]-\uffff]+|\\["\\/bfnrt]|\\u[\da-fA-F]{4}/y
const SCALAR = /true|false|null|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?/y

/** Throws a `SyntaxFault` at the first error. */
export function parseJsonTree(file: SourceFile): JsonNode {
  const scanner = new Scanner(file)
  if (peek(scanner) === '') scanner.fail('Empty JSON file', 'It must hold an object, such as {}.')
  const root = readValue(scanner)
  if (peek(scanner) !== '') scanner.fail('Invalid JSON', 'There is more text after the JSON value.')
  return root
}

function peek(scanner: Scanner): string {
  scanner.match(SPACE)
  return scanner.text[scanner.at] ?? ''
}

function take(scanner: Scanner, token: string): void {
  if (peek(scanner) !== token) scanner.fail('Invalid JSON', `Expected ${token} here.`)
  scanner.at++
}

function readValue(scanner: Scanner): JsonNode {
  const next = peek(scanner)
  const start = scanner.at
  if (next === '"') return readString(scanner)
  if (next === '[') {
    const items = readSeparated(scanner, ']', readValue)
    return { kind: 'array', ...scanner.spanFrom(start), items }
  }
  if (next === '{') {
    const properties = readSeparated(scanner, '}', readProperty)
    return { kind: 'object', ...scanner.spanFrom(start), properties }
  }
  const scalar =
    scanner.match(SCALAR) ?? scanner.fail('Invalid JSON', 'Expected a value. JSON allows neither comments nor trailing commas.')
  return { kind: 'scalar', ...scanner.spanFrom(start), value: parseNumber(scalar) ?? (JSON.parse(scalar) as boolean | null) }
}

function readProperty(scanner: Scanner): JsonProperty {
  const key = readString(scanner)
  take(scanner, ':')
  return { key, value: readValue(scanner) }
}

function readString(scanner: Scanner): JsonString {
  take(scanner, '"')
  const start = scanner.at - 1
  while (scanner.match(STRING_PART));
  if (scanner.text[scanner.at] !== '"') scanner.fail('Invalid JSON', 'This string has no closing quote, or holds an invalid escape.', start)
  scanner.at++
  return { kind: 'string', ...scanner.spanFrom(start), value: JSON.parse(scanner.text.slice(start, scanner.at)) as string }
}

function readSeparated<Item>(scanner: Scanner, close: string, read: (scanner: Scanner) => Item): Item[] {
  const items: Item[] = []
  scanner.descend()
  scanner.at++
  while (peek(scanner) !== close) {
    if (items.length > 0) take(scanner, ',')
    items.push(read(scanner))
  }
  scanner.at++
  scanner.depth--
  return items
}
