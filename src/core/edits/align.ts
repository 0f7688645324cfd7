import { diffArrays } from 'diff'

/** The indexes of two elements that correspond but differ, or of one that is only in the old or the new sequence. */
export type Pairing =
  | { kind: 'changed'; old: number; now: number }
  /** The other index is where it would stand in that sequence. */
  | { kind: 'added' | 'removed'; old: number; now: number }

/** Comparing each arrival with each departure is kept to gaps of ordinary size. */
const MAX_COMPARISONS = 10_000

/** The share of words that two texts have in common, from 0 to 1. */
export function likeness(a: string, b: string): number {
  const [first = [], second = []] = [a, b].map((text) => text.match(/[\p{L}\p{N}_]+/gu) ?? [])
  const left = [...second]
  const shared = first.filter((word) => left.includes(word) && left.splice(left.indexOf(word), 1)).length
  return (2 * shared) / (first.length + second.length || 1)
}

/** Within a stretch where nothing is equal, pairs each element of the shorter side with the likest of the longer, in order. */
function pairGap(olds: string[], nows: string[], [oldAt, nowAt]: [number, number], [oldEnd, nowEnd]: [number, number]): Pairing[] {
  const pairings: Pairing[] = []
  const isSmall = (oldEnd - oldAt) * (nowEnd - nowAt) <= MAX_COMPARISONS
  for (let [old, now] = [oldAt, nowAt]; old < oldEnd || now < nowEnd;) {
    const surplus = oldEnd - old - (nowEnd - now)
    const scoreAt = (skip: number): number => likeness(olds[old + Math.max(0, skip)] ?? '', nows[now - Math.min(0, skip)] ?? '')
    const skips = Array.from({ length: isSmall ? Math.abs(surplus) : 0 }, (_, index) => (index + 1) * Math.sign(surplus))
    const isUnpaired = old === oldEnd || now === nowEnd || skips.some((skip) => scoreAt(skip) > scoreAt(0))
    if (!isUnpaired) pairings.push({ kind: 'changed', old: old++, now: now++ })
    else pairings.push(surplus > 0 ? { kind: 'removed', old: old++, now } : { kind: 'added', old, now: now++ })
  }
  return pairings
}

/** The fewest edits that turn one sequence into another. Each element is given as a text that is equal for equal elements. */
export function align(olds: string[], nows: string[]): Pairing[] {
  let [start, oldEnd, nowEnd] = [0, olds.length, nows.length]
  while (start < oldEnd && start < nowEnd && olds[start] === nows[start]) start++
  while (start < oldEnd && start < nowEnd && olds[oldEnd - 1] === nows[nowEnd - 1]) [oldEnd, nowEnd] = [oldEnd - 1, nowEnd - 1]
  const pairings: Pairing[] = []
  let from: [number, number] = [start, start]
  let [old, now] = from
  for (const { added, removed, count } of diffArrays(olds.slice(start, oldEnd), nows.slice(start, nowEnd))) {
    if (!added && !removed) pairings.push(...pairGap(olds, nows, from, [old, now]))
    if (!added) old += count
    if (!removed) now += count
    if (!added && !removed) from = [old, now]
  }
  pairings.push(...pairGap(olds, nows, from, [old, now]))
  // Where values repeat, a change in place can look like a removal here and an addition there.
  const inPlace = olds.length === nows.length ? olds.flatMap((text, index) => (text === nows[index] ? [] : index)) : undefined
  return inPlace && inPlace.length <= pairings.length ? inPlace.map((index) => ({ kind: 'changed', old: index, now: index })) : pairings
}
