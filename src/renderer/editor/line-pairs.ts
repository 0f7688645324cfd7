import { diffArrays } from 'diff'
import { groupBy } from '../../core/base/collections'
import { MASK } from '../../core/secrets/secrets'

/** These keep a keystroke quick in a file that has been rewritten. */
const MAX_EDITED_LINES = 1000
const MAX_COMPARISONS = 10_000
const MIN_LIKENESS = 0.5

const wordsOf = (line: string): string[] => line.match(/[\p{L}\p{N}_]+/gu) ?? []

/** Whether `line` could be what `masked` was before its secrets were hidden. */
export function fitsMasked(masked: string, line: string): boolean {
  const [first = '', ...rest] = masked.split(MASK)
  const last = rest.pop()
  if (last === undefined || !line.startsWith(first) || !line.endsWith(last)) return false
  let at = first.length
  return rest.every((kept) => (at = line.indexOf(kept, at)) >= 0)
}

/** From 0 to 1. A line that sets another name is another line, however alike its value. */
function likeness(old: string, now: string): number {
  if (fitsMasked(old, now)) return 1
  const [before, after] = [wordsOf(old), wordsOf(now)]
  if (before[0] !== after[0]) return 0
  const shared = before.filter((word) => after.includes(word)).length
  return shared / (Math.min(before.length, after.length) || 1) / 2 + shared / (before.length + after.length || 1)
}

/** The indexes of old and new lines between two stretches that are equal. */
type Hunk = { olds: number[]; nows: number[] }

function pairEqual(olds: string[], nows: string[], pairs: Map<number, number>): Hunk[] {
  let [start, oldEnd, nowEnd] = [0, olds.length, nows.length]
  while (start < oldEnd && start < nowEnd && olds[start] === nows[start]) pairs.set(start, start++)
  while (start < oldEnd && start < nowEnd && olds[oldEnd - 1] === nows[nowEnd - 1]) pairs.set(--oldEnd, --nowEnd)
  const parts = diffArrays(olds.slice(start, oldEnd), nows.slice(start, nowEnd), { maxEditLength: MAX_EDITED_LINES }) ?? [
    { added: false, removed: true, count: oldEnd - start },
    { added: true, removed: false, count: nowEnd - start },
  ]
  const hunks: Hunk[] = [{ olds: [], nows: [] }]
  let [old, now] = [start, start]
  for (const { added, removed, count } of parts) {
    if (!added && !removed) hunks.push({ olds: [], nows: [] })
    for (let left = count; left > 0; left--) {
      if (added) hunks.at(-1)!.nows.push(now++)
      else if (removed) hunks.at(-1)!.olds.push(old++)
      else pairs.set(old++, now++)
    }
  }
  return hunks
}

/** A line that each text has once is the same line wherever it went, and takes its equal neighbours along. */
function pairMoved(olds: string[], nows: string[], pairs: Map<number, number>): void {
  const [before, after] = [olds, nows].map((lines) => groupBy([...lines.keys()], (index) => lines[index]))
  const isUnique = (old: number): boolean => before!.get(olds[old])?.length === 1 && after!.get(olds[old])?.length === 1
  const owners = new Map([...pairs].map(([old, now]) => [now, old]))
  for (const [anchor, text] of olds.entries()) {
    if (pairs.has(anchor) || !isUnique(anchor)) continue
    const shift = after!.get(text)![0]! - anchor
    for (let old = anchor; olds[old] && olds[old] === nows[old + shift]; old++) {
      const owner = owners.get(old + shift)
      if (owner !== undefined && pairs.get(owner) === old + shift) pairs.delete(owner)
      pairs.set(old, old + shift)
      owners.set(old + shift, old)
    }
  }
}

/** For each line of the old text that is still there, moved or partly retyped, its index in the new one. */
export function pairLines(oldLines: string[], newLines: string[]): Map<number, number> {
  const [olds = [], nows = []] = [oldLines, newLines].map((lines) => lines.map((line) => line.trim().replaceAll(/\s+/g, ' ')))
  const pairs = new Map<number, number>()
  const hunks = pairEqual(olds, nows, pairs)
  pairMoved(olds, nows, pairs)
  const taken = new Set(pairs.values())
  for (const hunk of hunks) {
    if (hunk.olds.length * hunk.nows.length > MAX_COMPARISONS) continue
    const candidates = hunk.olds.flatMap((old) => hunk.nows.map((now) => ({ old, now, score: likeness(olds[old]!, nows[now]!) })))
    for (const { old, now, score } of candidates.toSorted((a, b) => b.score - a.score)) {
      if (score < MIN_LIKENESS || pairs.has(old) || taken.has(now)) continue
      pairs.set(old, now)
      taken.add(now)
    }
  }
  return pairs
}
