import { isNumeric } from '../base/numbers'
import { typeOf } from '../eval/typing'
import { compareText, elementOf, elementsOf, routed, type Value } from '../eval/value'
import { isIdentifier } from '../hcl/scanner'
import type { ShownValue } from '../results/value'
import type { ValueScope } from './scope'
import { PLACEHOLDERS, spelled } from './whole'

const LINE_WIDTH = 80
const PREVIEW_WIDTH = 120
const PREVIEW_LINES = 14

/** It never splits a surrogate pair. */
export const cut = (text: string, width: number): string =>
  text.length > width ? `${text.slice(0, width - 1).replace(/[\uD800-\uDBFF]$/, '')}…` : text

const sortedKeys = new WeakMap<object, string[]>()

/** Each element with what is written before it, made only as it is reached. */
function* membersOf(value: Value): Generator<[string, Value], void, void> {
  if ('items' in value) for (const item of value.items) yield ['', routed(item, value.route)]
  if (value.type !== 'map') return
  if (!sortedKeys.has(value.entries)) sortedKeys.set(value.entries, [...value.entries.keys()].sort(compareText))
  for (const key of sortedKeys.get(value.entries) ?? [])
    yield [`${isIdentifier(key) && key !== 'for' ? key : spelled(key).hcl} = `, elementOf(value, key)!]
}

/** The HCL of a value piece by piece, so that showing its start costs nothing for the rest. With a `margin`, it is indented. */
function* piecesOf(scope: ValueScope, value: Value, mayHide: boolean, margin?: string): Generator<string, void, void> {
  const { status } = scope.statusOf(value, mayHide)
  if (status !== 'known') return yield PLACEHOLDERS[status]
  if (value.type === 'scalar') return yield spelled(value.scalar).hcl
  const [open, close, pad] = value.type === 'map' ? ['{', '}', ' '] : ['[', ']', '']
  const inner = margin === undefined ? undefined : `${margin}  `
  let isEmpty = true
  yield open
  for (const [lead, member] of membersOf(value)) {
    yield (inner === undefined ? (isEmpty ? pad : ', ') : `\n${inner}`) + lead
    yield* piecesOf(scope, member, mayHide && scope.model.hides(member), inner)
    if (inner !== undefined && value.type !== 'map') yield ','
    isEmpty = false
  }
  yield (isEmpty ? '' : margin === undefined ? pad : `\n${margin}`) + close
}

function lineOf(scope: ValueScope, value: Value, mayHide: boolean): string {
  let line = ''
  for (const piece of piecesOf(scope, value, mayHide)) if ((line += piece).length > LINE_WIDTH) break
  return line
}

function typeName(value: Value): string {
  if (value.type === 'scalar')
    return value.scalar === null ? 'null' : isNumeric(value.scalar) ? 'number' : typeof value.scalar === 'string' ? 'string' : 'bool'
  const { kind } = typeOf(value)
  return kind === 'tuple' || kind === 'object' ? kind : value.type
}

/** `mayHide` is false where it is already known that nothing in the value is secret. */
export function shownValue(scope: ValueScope, value: Value, mayHide: boolean = scope.model.hides(value)): ShownValue {
  const said = { ...scope.statusOf(value, mayHide), text: cut(lineOf(scope, value, mayHide), LINE_WIDTH) }
  if (said.status !== 'known') return said
  const elements = elementsOf(value)
  return { ...said, type: typeName(value), ...(elements && { size: 'size' in elements ? elements.size : elements.length }) }
}

/** A few lines of HCL. A text of several lines is a heredoc, in which they can be read. */
export function previewOf(scope: ValueScope, value: Value): string {
  const mayHide = scope.model.hides(value)
  const line = lineOf(scope, value, mayHide)
  const text = value.type === 'scalar' && line.startsWith('"') ? String(value.scalar) : undefined
  const isDocument = text !== undefined && /\n./.test(text) && text.endsWith('\n') && !/^\s*EOT\s*$|[$%]\{|[^\P{Cc}\n\t]/mu.test(text)
  if (!isDocument && line.length <= LINE_WIDTH) return line
  let whole = isDocument ? `<<EOT\n${text}EOT` : ''
  let breaks = 0
  for (const piece of isDocument ? [] : piecesOf(scope, value, mayHide, '')) {
    whole += piece
    if (piece.startsWith('\n') && ++breaks > PREVIEW_LINES) break
  }
  const lines = whole.split('\n', PREVIEW_LINES + 1)
  const width = lines.length === 1 ? PREVIEW_WIDTH * 4 : PREVIEW_WIDTH
  return lines.map((each, index) => (index < PREVIEW_LINES ? cut(each, width) : '…')).join('\n')
}
