import type { DataCollection, DataEntry, DataNode, Stretch, Unread } from '../../data/tree'
import type { SourceFile } from '../../hcl/source'
import { lineEndOf, nextLineStart, spliced, textIn, type Splice } from './splice'
import { flowText } from './tree-prints'

export interface Document {
  file: SourceFile
  root: DataNode
  read: (text: string, known?: DataNode) => DataNode | Unread
}

/** A node, with the entry that holds it unless it is the root. */
export interface Place<Node extends DataNode = DataNode> {
  document: Document
  node: Node
  entry?: DataEntry
}

const columnOf = (file: SourceFile, offset: number): number => offset - file.line(file.lineAt(offset)).start

/** Text from another place, indented and with line ends to suit an entry that starts at `target`. */
function moved(from: SourceFile, stretch: Stretch, origin: number, into: SourceFile, target: number): string {
  const shift = columnOf(into, target) - columnOf(from, origin)
  const [first = '', ...rest] = textIn(from, stretch).split(/\r?\n/)
  const indented = rest.map((line) => line.replace(/^ *(?=\S)/, ({ length }) => ' '.repeat(Math.max(0, length + shift))))
  return [first, ...indented].join(lineEndOf(into))
}

function replacedIn(node: DataNode, old: DataNode, now: DataNode): DataNode {
  if (node === old) return now
  if (!('entries' in node) || old.start < node.start || old.end > node.end) return node
  return { ...node, entries: node.entries.map((entry) => ({ ...entry, value: replacedIn(entry.value, old, now) })) }
}

/**
 * The document with `wanted` in a node's place. Splices keep the layout, and the first set that reads back as the wanted tree is used.
 * Where none does, as when an alias would lose its anchor, the tree is written out afresh.
 */
function patched({ document: { file, root, read }, node }: Place, wanted: DataNode, ...attempts: Splice[][]): string {
  const expected = flowText(replacedIn(root, node, { ...wanted, anchor: node.anchor }))
  for (const splices of attempts) {
    const text = spliced(file.text, splices)
    const result = read(text)
    if (typeof result !== 'string' && flowText(result) === expected) return text
  }
  return expected + lineEndOf(file)
}

/** All that follows an entry's colon or dash. */
function afterIndicator({ document: { file }, node, entry }: Place): Stretch {
  if (!entry || (!entry.key && entry.start === node.start)) return node
  return { start: entry.key ? file.text.indexOf(':', entry.key.end) + 1 : entry.start + 1, end: entry.end }
}

function asFlow(into: Place, wanted: DataNode): Splice[] {
  const stretch = afterIndicator(into)
  const isBare = stretch === into.node
  return [{ ...stretch, text: (isBare ? '' : ' ') + flowText({ ...wanted, anchor: isBare ? undefined : into.node.anchor }) }]
}

/** The text of a scalar that means the same wherever it stands: a word or a quoted line, with no tag or anchor before it. */
function simpleText({ document: { file }, node, entry }: Place): string | undefined {
  const text = textIn(file, node)
  const isSimple = node.kind === 'scalar' && !node.anchor && entry && /^(\w([\w./@+ -]|:\w)*|["'].*)$/.test(text)
  return isSimple && /[-:,[]$/.test(file.text.slice(0, node.start).trimEnd().slice(-1)) ? text : undefined
}

/** The tree after one scalar takes another's text. Most edits are such, and parsing the whole file for each is what would cost. */
function withScalar(root: DataNode, old: DataNode, now: DataNode): DataNode {
  const growth = now.end - now.start - (old.end - old.start)
  const offset = (at: number): number => (at >= old.end ? at + growth : at)
  const shifted = <Part extends Stretch>(part: Part): Part => ({ ...part, start: offset(part.start), end: offset(part.end) })
  const anchored = new Map<DataNode, DataNode>()
  function copy(node: DataNode): DataNode {
    if (node === old) return { ...now, start: old.start, end: offset(old.end) }
    const result = shifted(node)
    if (result.kind === 'alias') result.target = anchored.get(result.target) ?? result.target
    if ('entries' in result)
      result.entries = result.entries.map((entry) => ({
        ...shifted(entry),
        ...(entry.key && { key: shifted(entry.key) }),
        value: copy(entry.value),
      }))
    if (node.anchor) anchored.set(node, result)
    return result
  }
  return copy(root)
}

export function withValue(into: Place, from: Place): string {
  const simple = simpleText(into) && simpleText(from)
  if (simple) {
    const { file, root, read } = into.document
    const text = spliced(file.text, [{ ...into.node, text: simple }])
    read(text, withScalar(root, into.node, from.node))
    return text
  }
  const copy = (target: Stretch, source: Stretch): Splice[] => {
    const text = moved(from.document.file, source, (from.entry ?? from.node).start, into.document.file, (into.entry ?? into.node).start)
    return [{ start: target.start, end: target.end, text }]
  }
  const isInline = [into, from].every(({ node }) => node.start < node.end && !('isFlow' in node && !node.isFlow))
  const whole = copy(afterIndicator(into), afterIndicator(from))
  return patched(into, from.node, ...(isInline ? [copy(into.node, from.node)] : []), whole, asFlow(into, from.node))
}

export function withKey(into: Place<DataCollection>, entry: DataEntry, from: SourceFile, { key }: DataEntry): string {
  const entries = into.node.entries.map((each) => (each === entry ? { ...each, key } : each))
  return patched(into, { ...into.node, entries }, key && entry.key ? [{ ...entry.key, text: textIn(from, key) }] : [])
}

/** `into` is a collection, or a key with nothing after it. */
export function withEntry(into: Place, index: number, from: Place<DataCollection>, entry: DataEntry): string {
  const [{ file }, source] = [into.document, from.document.file]
  const { node } = into
  const entries = 'entries' in node ? node.entries : []
  const wanted = { ...from.node, entries: entries.toSpliced(index, 0, entry) }
  const [first, second] = entries
  if (!first || !('isFlow' in node))
    return from.node.entries.length === 1 ? withValue(into, from) : patched(into, wanted, asFlow(into, wanted))
  const text = moved(source, entry, entry.start, file, first.start)
  const column = columnOf(file, first.start)
  const newLine = lineEndOf(file) + ' '.repeat(column)
  const isOnePerLine = file.lineAt(first.start) > file.lineAt(node.start) && (!second || columnOf(file, second.start) === column)
  const separator = node.isFlow ? (isOnePerLine ? `,${newLine}` : ', ') : newLine
  const previous = entries[index - 1]
  const at = !previous ? first.start : node.isFlow ? previous.end : file.line(file.lineAt(previous.end)).end
  return patched(into, wanted, [{ start: at, end: at, text: previous ? separator + text : text + separator }], asFlow(into, wanted))
}

/** `counterpart` is what the other version has here, which says how an empty collection is written. */
export function withoutEntry(into: Place<DataCollection>, entry: DataEntry, counterpart: Place): string {
  const { file } = into.document
  const { entries, isFlow } = into.node
  const wanted = { ...into.node, entries: entries.filter((each) => each !== entry) }
  if (entries.length === 1)
    return 'entries' in counterpart.node ? patched(into, wanted, asFlow(into, wanted)) : withValue(into, counterpart)
  const index = entries.indexOf(entry)
  const [previous, next] = [entries[index - 1], entries[index + 1]]
  const lineStart = entry.start - columnOf(file, entry.start)
  const ownsLines = !isFlow && file.text.slice(lineStart, entry.start).trim() === ''
  const stretch = ownsLines
    ? { start: lineStart, end: nextLineStart(file, entry.end) }
    : { start: next ? entry.start : (previous?.end ?? entry.start), end: next?.start ?? entry.end }
  return patched(into, wanted, [{ ...stretch, text: '' }], asFlow(into, wanted))
}

/** `order` gives the index of the entry that each place takes. */
export function inOrder(into: Place<DataCollection>, order: number[]): string {
  const { file } = into.document
  const { entries } = into.node
  const wanted = { ...into.node, entries: entries.map((entry, index) => entries[order[index] ?? index] ?? entry) }
  const splices = entries.map((entry, index) => ({ ...entry, text: textIn(file, wanted.entries[index] ?? entry) }))
  return patched(into, wanted, splices, asFlow(into, wanted))
}
