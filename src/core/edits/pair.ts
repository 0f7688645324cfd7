import type { ParsedFile } from '../hcl/parse'
import type { Span } from '../hcl/source'
import type { Pairing } from './align'
import type { Site } from './site'

/** One part of a file in its old and new form, with the means to put another in its place on either side. */
export interface Pair<Part> {
  old: Part
  now: Part
  key: string
  inOld(part: Part): ParsedFile
  inNow(part: Part): ParsedFile
  /** Rewrites an old form so that it names renamed blocks as they are now called. */
  follow: (form: string) => string
}

/** One edit to a syntax tree. Trying it needs no parsing. */
export interface SyntaxEdit extends Site {
  /** One constant became another. */
  isLiteral?: boolean
  undone(): ParsedFile
  applied(): ParsedFile
}

/** Narrows a pair to a part of both sides. */
export function within<Whole, Part>(
  pair: Pair<Whole>,
  get: (whole: Whole) => Part,
  put: (whole: Whole, part: Part) => Whole,
  key: string = pair.key,
): Pair<Part> {
  return {
    old: get(pair.old),
    now: get(pair.now),
    key,
    inOld: (part) => pair.inOld(put(pair.old, part)),
    inNow: (part) => pair.inNow(put(pair.now, part)),
    follow: pair.follow,
  }
}

export function replaced<Part extends Span>(pair: Pair<Part>, kind: Site['kind'] = 'changed'): SyntaxEdit {
  const { old, now, key } = pair
  return { kind, key, span: now, oldSpan: old, undone: () => pair.inNow(old), applied: () => pair.inOld(now) }
}

export function stepInto(key: string, name: string): string {
  return /^[\p{L}_][\p{L}\p{N}_-]*$/u.test(name) ? `${key}${key && '.'}${name}` : `${key}[${JSON.stringify(name)}]`
}

export interface ListRules<Item> {
  /** The key of an item. That of a list's element is the list's own while it comes or goes. */
  keyOf(item: Item, index: number | undefined): string
  descend(pair: Pair<Item>): SyntaxEdit[]
  /** What holds the items in the new file. */
  holder: Span
  isOrdered: boolean
}

/** The edits among the items of two lists, given which of them correspond. */
export function listEdits<Item extends Span>(pair: Pair<Item[]>, pairings: Pairing[], rules: ListRules<Item>): SyntaxEdit[] {
  const { old: olds, now: nows, follow } = pair
  return pairings.flatMap(({ kind, old: from, now: to }): SyntaxEdit[] => {
    const [old, now] = [olds[from], nows[to]]
    if (kind === 'changed' && old && now) {
      const inOld = (item: Item): ParsedFile => pair.inOld(olds.with(from, item))
      return rules.descend({ old, now, key: rules.keyOf(now, to), inOld, inNow: (item) => pair.inNow(nows.with(to, item)), follow })
    }
    const item = kind === 'added' ? now : old
    if (!item) return []
    const key = rules.keyOf(item, undefined)
    if (kind === 'added') {
      const undone = (): ParsedFile => pair.inNow(nows.toSpliced(to, 1))
      return [
        {
          kind,
          key,
          span: item,
          shifts: rules.isOrdered && old !== undefined,
          undone,
          applied: () => pair.inOld(olds.toSpliced(from, 0, item)),
        },
      ]
    }
    const { file, end } = rules.holder
    const at = now?.start ?? Math.max(0, end - 1)
    return [
      {
        kind: 'removed',
        key,
        oldSpan: item,
        gap: { file: now?.file ?? file, start: at, end: at },
        shifts: rules.isOrdered && now !== undefined,
        undone: () => pair.inNow(nows.toSpliced(to, 0, item)),
        applied: () => pair.inOld(olds.toSpliced(from, 1)),
      },
    ]
  })
}

/** Pairs items by name. One that went and one that came are the same item when `isRenamed` says so. */
export function pairByName(olds: string[], nows: string[], isRenamed: (old: number, now: number) => boolean = () => false): Pairing[] {
  const places = new Map(nows.map((name, index) => [name, index]))
  const known = new Set(olds)
  const arrivals = new Set([...nows.keys()].filter((index) => !known.has(nows[index] ?? '')))
  let next = 0
  const pairings = olds.map((name, old): Pairing => {
    const now = places.get(name) ?? [...arrivals].find((arrival) => isRenamed(old, arrival))
    if (now === undefined) return { kind: 'removed', old, now: next }
    arrivals.delete(now)
    next = now + 1
    return { kind: 'changed', old, now }
  })
  return [...pairings, ...Array.from(arrivals, (now): Pairing => ({ kind: 'added', old: olds.length, now }))]
}
