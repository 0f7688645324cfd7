import { groupBy } from '../../base/collections'
import type { DataCollection, DataEntry, DataNode } from '../../data/tree'
import { textOf, type SourceFile, type Span } from '../../hcl/source'
import { align, type Pairing } from '../align'
import type { TextEdit } from '../site'
import { movedBy, nextLineStart, permutation, pointIn, spanIn } from './splice'
import { inOrder, withEntry, withKey, withoutEntry, withValue, type Document, type Place } from './tree-patches'
import { identitiesOf, meaningOf, overriddenIn, printOf } from './tree-prints'

type Collection = Place<DataCollection>

/** The smallest differing nodes of YAML or JSON. `undefined` when a version does not parse, or only a moved anchor tells them apart. */
export function treeEdits(old: SourceFile, now: SourceFile, read: Document['read']): TextEdit[] | undefined {
  const [before, after] = [read(old.text), read(now.text)]
  if (typeof before === 'string' || typeof after === 'string') return undefined
  const rootOf = (file: SourceFile, root: DataNode): Place => ({ document: { file, root, read }, node: root })
  const numbers = new Map<string, number>()
  const edits = compare(rootOf(old, before), rootOf(now, after), '')
  return edits.length > 0 || meaningOf(before, numbers) === meaningOf(after, numbers) ? edits : undefined
}

const isCollection = (place: Place): place is Collection => 'entries' in place.node
const childOf = ({ document }: Place, entry: DataEntry): Place => ({ document, node: entry.value, entry })
const spanOf = ({ document, node }: Place): Span => spanIn(document.file, node)
/** In YAML, a key whose last entry was deleted holds null. */
const isBlank = ({ node }: Place): boolean => node.start === node.end

function keyOf(path: string, { key }: DataEntry): string {
  if (!key) return path
  return /^[\p{L}\p{N}_<-]+$/u.test(key.name) ? (path && `${path}.`) + key.name : `${path}[${JSON.stringify(key.name)}]`
}

function compare(old: Place, now: Place, path: string): TextEdit[] {
  if (printOf(old.node) === printOf(now.node)) return []
  if (isCollection(old) && isCollection(now) && old.node.kind === now.node.kind)
    return old.node.kind === 'list' ? compareLists(old, now, path) : compareMaps(old, now, path)
  if (isBlank(old) && isCollection(now) && now.node.entries.length > 0)
    return now.node.entries.map((entry) => added(old, 0, now, entry, path))
  if (isBlank(now) && isCollection(old) && old.node.entries.length > 0)
    return old.node.entries.map((entry) => removed(old, entry, now, 0, path))
  const [oldSpan, span] = differingLines(spanOf(old), spanOf(now))
  return [{ kind: 'changed', key: path, span, oldSpan, undone: () => withValue(now, old), applied: () => withValue(old, now) }]
}

/** Narrows two versions of a script to the lines that differ, leaving at least one in each. */
function differingLines(old: Span, now: Span): [Span, Span] {
  const [olds, nows] = [textOf(old).split('\n'), textOf(now).split('\n')]
  const isBlock = /^[|>]/.test(olds[0] ?? '') && /^[|>]/.test(nows[0] ?? '')
  const spare = isBlock ? Math.min(olds.length, nows.length) - 1 : 0
  let [same, sameAtEnd] = [0, 0]
  while (same < spare && olds[same]?.trimEnd() === nows[same]?.trimEnd()) same++
  while (same + sameAtEnd < spare && olds.at(-1 - sameAtEnd) === nows.at(-1 - sameAtEnd)) sameAtEnd++
  const narrowed = ({ file, start, end }: Span): Span => ({
    file,
    start: same > 0 ? file.line(file.lineAt(start) + same).start : start,
    end: sameAtEnd > 0 ? file.line(file.lineAt(end) - sameAtEnd).end : end,
  })
  return [narrowed(old), narrowed(now)]
}

const shifting = ({ node }: Place, index: number): { shifts?: true } =>
  node.kind === 'list' && index < node.entries.length ? { shifts: true } : {}

/** `index` is where the entry would stand in the other version. */
function added(old: Place, index: number, now: Collection, entry: DataEntry, path: string): TextEdit {
  return {
    kind: 'added',
    key: keyOf(path, entry),
    span: spanIn(now.document.file, entry),
    ...shifting(old, index),
    undone: () => withoutEntry(now, entry, old),
    applied: () => withEntry(old, index, now, entry),
  }
}

function removed(old: Collection, entry: DataEntry, now: Place, index: number, path: string): TextEdit {
  const { node } = now
  const { file } = now.document
  const [next, isFlow] = 'entries' in node ? [node.entries[index], node.isFlow] : []
  return {
    kind: 'removed',
    key: keyOf(path, entry),
    oldSpan: spanIn(old.document.file, entry),
    gap: pointIn(file, next?.start ?? (isFlow ? node.end - 1 : nextLineStart(file, node.end))),
    ...shifting(now, index),
    undone: () => withEntry(now, index, old, entry),
    applied: () => withoutEntry(old, entry, now),
  }
}

function reordered(old: Collection, forth: number[], now: Collection, back: number[], key: string): TextEdit {
  return {
    kind: 'reordered',
    key,
    span: spanIn(now.document.file, movedBy(back, now.node.entries)),
    oldSpan: spanIn(old.document.file, movedBy(forth, old.node.entries)),
    undone: () => inOrder(now, back),
    applied: () => inOrder(old, forth),
  }
}

/** Where it takes no more edits, the element without a comma stays the one without, as that reading changes the least text. */
function alignEnds(olds: string[], nows: string[]): Pairing[] {
  const usual = align(olds, nows)
  if (olds.at(-1) === nows.at(-1)) return usual
  const rest = align(olds.slice(0, -1), nows.slice(0, -1))
  return rest.length < usual.length ? [...rest, { kind: 'changed', old: olds.length - 1, now: nows.length - 1 }] : usual
}

/** A list of records that is reordered and edited at once, where each record is known by its first entry, such as its name. */
function reorderedRecords(old: Collection, now: Collection, path: string): TextEdit[] | undefined {
  const nameOf = ({ value }: DataEntry): string => {
    const first = value.kind === 'map' ? value.entries[0] : undefined
    return first ? JSON.stringify([first.key?.name, printOf(first.value)]) : ''
  }
  const [olds = [], nows = []] = [old, now].map(({ node }) => node.entries.map(nameOf))
  if (new Set([...olds, '']).size <= olds.length) return undefined
  const [forth, back] = [permutation(olds, nows), permutation(nows, olds)]
  if (!forth || !back || forth.every((from, to) => from === to)) return undefined
  const inside = now.node.entries.flatMap((is, to) => {
    const was = old.node.entries[forth[to] ?? to]
    return was ? compare(childOf(old, was), childOf(now, is), `${path}[${to}]`) : []
  })
  return [reordered(old, forth, now, back, path), ...inside]
}

function compareLists(old: Collection, now: Collection, path: string): TextEdit[] {
  const [olds = [], nows = []] = [old, now].map(({ node }) => node.entries.map(({ value }) => printOf(value)))
  const [forth, back] = [permutation(olds, nows), permutation(nows, olds)]
  if (forth && back) return [reordered(old, forth, now, back, path)]
  const hasCommas = [old, now].every(({ node }) => node.isFlow && node.entries.at(-1)?.value.kind === 'scalar')
  const edits = (hasCommas ? alignEnds(olds, nows) : align(olds, nows)).flatMap(({ kind, old: from, now: to }) => {
    const [was, is] = [old.node.entries[from], now.node.entries[to]]
    if (kind === 'added') return is ? added(old, from, now, is, path) : []
    if (kind === 'removed') return was ? removed(old, was, now, to, path) : []
    return was && is ? compare(childOf(old, was), childOf(now, is), `${path}[${to}]`) : []
  })
  const moved = reorderedRecords(old, now, path)
  return moved && moved.length <= edits.length && (moved.length < edits.length || edits.some(({ shifts }) => shifts)) ? moved : edits
}

/** An entry of a map, with the index of its namesake in the other version, and the index that it would take there. */
interface Member {
  entry: DataEntry
  partner: number | undefined
  place: number
  /** The nearest key before it that both versions have. */
  after: string | undefined
}

function membersOf({ node }: Collection, other: Collection): Member[] {
  const others = new Map(identitiesOf(other.node).map((identity, index) => [identity, index]))
  const identities = identitiesOf(node)
  let last: Pick<Member, 'place' | 'after'> = { place: 0, after: undefined }
  return node.entries.map((entry, index) => {
    const partner = others.get(identities[index] ?? '')
    if (partner !== undefined) last = { place: partner + 1, after: identities[index] }
    return { entry, partner, ...last }
  })
}

/** Equal small values are common, so they make a rename only in the same place. */
function renameKey({ entry: { key, value }, after }: Member): string {
  const isDistinctive = 'entries' in value && value.entries.length > 1
  return JSON.stringify([key?.merges, printOf(value), isDistinctive || after])
}

function compareMaps(old: Collection, now: Collection, path: string): TextEdit[] {
  const [olds, nows] = [membersOf(old, now), membersOf(now, old)]
  const gone = new Set(olds.filter(({ partner }) => partner === undefined))
  const renamable = groupBy(gone, renameKey)
  const edits = nows.flatMap((member): TextEdit | TextEdit[] => {
    const { entry, partner, place } = member
    const same = partner === undefined ? undefined : olds[partner]
    if (same) return compare(childOf(old, same.entry), childOf(now, entry), keyOf(path, entry))
    const was = renamable.get(renameKey(member))?.shift()
    if (!was) return added(old, place, now, entry, path)
    gone.delete(was)
    return {
      kind: 'renamed',
      key: keyOf(path, entry),
      span: spanIn(now.document.file, entry.key ?? entry),
      oldSpan: spanIn(old.document.file, was.entry.key ?? was.entry),
      undone: () => withKey(now, entry, old.document.file, was.entry),
      applied: () => withKey(old, was.entry, now.document.file, entry),
    }
  })
  const [forth, back] = [orderLike(olds), orderLike(nows)]
  const winners = (entries: DataEntry[]): string =>
    overriddenIn({ ...now.node, entries })
      .sort()
      .join()
  const orderMatters = winners(now.node.entries) !== winners(back.flatMap((index) => now.node.entries[index] ?? []))
  return [
    ...edits,
    ...Array.from(gone, ({ entry, place }) => removed(old, entry, now, place, path)),
    ...(orderMatters ? [reordered(old, forth, now, back, path)] : []),
  ]
}

/** Puts the entries that both versions have in the other's order, and leaves the rest in place. */
function orderLike(members: Member[]): number[] {
  const shared = members.flatMap(({ partner }, index) => (partner === undefined ? [] : { partner, index }))
  const queue = shared.sort((a, b) => b.partner - a.partner)
  return members.map(({ partner }, index) => (partner === undefined ? index : (queue.pop()?.index ?? index)))
}
