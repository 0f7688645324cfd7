import { groupBy, uniqueBy } from '../base/collections'
import { joinPath } from '../base/paths'
import type { FileSource } from '../config/types'
import { attributeOf, type Attribute, type Block, type Expression } from '../hcl/ast'
import { textOf, type SourceFile, type Span } from '../hcl/source'
import type { FileEdit } from '../results/fix'

/** New text is written with `\n`, and takes the file's own line ends when it is applied. */
export interface TextEdit {
  span: Span
  text: string
}

const at = (file: SourceFile, offset: number): Span => ({ file, start: offset, end: offset })
const lineOf = ({ file }: Span, offset: number): Span => file.line(file.lineAt(offset))
const isBlankLine = (file: SourceFile, line: number): boolean =>
  line >= 1 && line < file.lineStarts.length && textOf(file.line(line)).trim() === ''

/** JSON files are written by programs, so an edit to one would not last. */
export function isEditable({ file }: Span): boolean {
  return !file.name.endsWith('.json')
}

export function indentOf(span: Span): string {
  return /^[ \t]*/.exec(textOf(lineOf(span, span.start)))?.[0] ?? ''
}

export function replace(span: Span, text: string): TextEdit {
  return { span, text }
}

/** Adds lines as the last paragraph of a block, where they disturb no alignment. */
export function appendToBlock(block: Block, lines: string[]): TextEdit {
  const { file, end, body } = block
  const outer = indentOf(block)
  const [first] = [...body.attributes, ...body.blocks]
  const isOneLine = file.lineAt(block.header.end) === file.lineAt(end - 1)
  const inner = first && !isOneLine ? indentOf(first) : `${outer}  `
  const added = lines.map((line) => line && inner + line).join('\n')
  if (isOneLine) {
    const open = file.text.indexOf('{', block.header.end) + 1
    const kept = file.text.slice(open, end - 1).trim()
    return replace({ file, start: open, end: end - 1 }, `\n${kept && `${inner}${kept}\n\n`}${added}\n${outer}`)
  }
  const closing = file.lineAt(end - 1)
  return replace(at(file, file.line(closing).start), `${first && !isBlankLine(file, closing - 1) ? '\n' : ''}${added}\n`)
}

/** Adds a top-level block after another, or at the end of a file. */
export function insertBlock(after: Span | SourceFile, lines: string[]): TextEdit {
  const { file, end } = 'file' in after ? lineOf(after, after.end) : { file: after, end: after.text.trimEnd().length }
  return replace(at(file, end), `${end > 0 ? '\n\n' : ''}${lines.join('\n')}${end === file.text.length ? '\n' : ''}`)
}

/** The comments between a list's entries, and after the span on its last line. */
function commentsIn(span: Span, holes: Span[]): string[] {
  const edges = [span.start, ...holes.flatMap(({ start, end }) => [start, end]), lineOf(span, span.end).end]
  const gaps = edges.flatMap((edge, index) => (index % 2 === 0 ? span.file.text.slice(edge, edges[index + 1]) : []))
  return gaps.flatMap((gap) => gap.match(/(#|\/\/)[^\r\n]*|\/\*[^]*?\*\//g) ?? [])
}

/** Deletes an argument or block with its lines. Comments beside it, or between its list's entries, stay. */
export function remove(item: Attribute | Block): TextEdit {
  const { file } = item
  const [first, last] = [file.lineAt(item.start), file.lineAt(item.end)]
  if (file.text.slice(file.line(first).start, item.start).trim() !== '') return replace(item, '')
  const entries = 'expression' in item ? (item.expression.kind === 'tuple' ? item.expression.items : [item.expression]) : [item]
  const comments = commentsIn(item, entries).map((comment) => `${indentOf(item)}${comment}\n`)
  const endsParagraph = isBlankLine(file, last + 1) || /^\s*(\}|$)/.test(textOf(file.line(last + 1)))
  const opensBody =
    first === 1 ||
    textOf(file.line(first - 1))
      .trimEnd()
      .endsWith('{')
  const takesBlankAbove = comments.length === 0 && isBlankLine(file, first - 1) && endsParagraph
  const takesBlankBelow = comments.length === 0 && opensBody && isBlankLine(file, last + 1)
  return replace(
    { file, start: file.line(first - Number(takesBlankAbove)).start, end: file.line(last + 1 + Number(takesBlankBelow)).start },
    comments.join(''),
  )
}

/** Adds entries to a list or object that is written out, in the style that it already has. */
export function appendEntries(collection: Expression, entries: string[]): TextEdit | undefined {
  if (collection.kind !== 'tuple' && collection.kind !== 'object') return undefined
  const { file, start, end } = collection
  const last = collection.kind === 'tuple' ? collection.items.at(-1) : collection.items.at(-1)?.value
  if (!last) return replace(at(file, start + 1), collection.kind === 'tuple' ? entries.join(', ') : ` ${entries.join(', ')} `)
  if (file.lineAt(last.end) === file.lineAt(end - 1)) return replace(at(file, last.end), `, ${entries.join(', ')}`)
  const rest = file.text.slice(last.end, lineOf(last, last.end).end)
  const comma = collection.kind === 'tuple' ? ',' : ''
  const indent = indentOf(collection.kind === 'object' ? (collection.items.at(-1)?.key ?? last) : last)
  const lines = entries.map((entry) => `\n${indent}${entry}${comma}`).join('')
  return replace({ file, start: last.end, end: last.end + rest.length }, `${/^\s*,/.test(rest) ? '' : comma}${rest}${lines}`)
}

/** Adds entries to a block's list argument, such as `depends_on`, writing the argument if it is missing. */
export function extendList(block: Block, name: string, entries: string[]): TextEdit | undefined {
  const list = attributeOf(block.body, name)?.expression
  return list ? appendEntries(list, entries) : appendToBlock(block, [`${name} = [${entries.join(', ')}]`])
}

/** The same edit can be asked for once for each call of a module, and is made once. */
export function applyEdits(edits: TextEdit[]): FileEdit[] {
  const distinct = uniqueBy(edits, ({ span, text }) => `${span.file.name}:${span.start}:${span.end}:${text}`)
  return Array.from(
    groupBy(distinct, ({ span }) => span.file),
    ([file, own]) => {
      const lineEnd = file.text.includes('\r\n') ? '\r\n' : '\n'
      let after = ''
      let from = 0
      for (const { span, text } of own.toSorted((a, b) => a.span.start - b.span.start || a.span.end - b.span.end)) {
        after += file.text.slice(from, Math.max(from, span.start)) + text.replace(/\r?\n/g, lineEnd)
        from = Math.max(from, span.end)
      }
      return { path: file.name, before: file.text, after: after + file.text.slice(from) }
    },
  )
}

/** The files as they are once the edits are made. */
export function withEdits(source: FileSource, files: FileEdit[]): FileSource {
  return {
    ...source,
    list(dir) {
      const added = files.flatMap(({ path, isNew }) => (isNew && joinPath(path, '..') === joinPath(dir) ? path.split('/').slice(-1) : []))
      return added.length > 0 ? [...new Set([...(source.list(dir) ?? []), ...added])].toSorted() : source.list(dir)
    },
    read: (path) => files.find((file) => file.path === path)?.after ?? source.read(path),
  }
}

/** A block's lines with edits made inside it and its indentation taken off, ready to be written elsewhere. */
export function rewrittenLines(block: Block, edits: TextEdit[]): string[] {
  const { text } = block.file
  const after = applyEdits(edits)[0]?.after ?? text
  const indent = indentOf(block)
  const lines = after.slice(block.start, after.length - (text.length - block.end)).split(/\r?\n/)
  return lines.map((line) => (line.startsWith(indent) ? line.slice(indent.length) : line))
}
