import { diffArrays } from 'diff'
import { rangeOf, SourceFile } from '../hcl/source'
import type { Formatting } from '../results/formatting'

const BOM = '\uFEFF'
const TOKENS = /[\p{L}\p{N}\p{M}_]+|[ \t]+|\r\n|[^]/gu
/** Past this many differences a stretch is replaced whole, as a diff takes their square. */
const MAX_DIFFERENCES = 2000

const linesOf = (text: string): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? []

/** The text to give `fmt`. */
export function plainText(text: string): string {
  return (text.startsWith(BOM) ? text.slice(1) : text).replaceAll('\r\n', '\n')
}

/** Each stretch of the old text beside what it becomes. `fmt` seldom joins lines, so they are paired first. */
function pairsOf(before: string[], after: string[]): [string, string][] {
  if (before.length === after.length) return before.map((line, index) => [line, after[index] ?? ''])
  const squeezed = (lines: string[]): string[] => lines.map((line) => line.replace(/\s/g, ''))
  const parts = diffArrays(squeezed(before), squeezed(after), { maxEditLength: MAX_DIFFERENCES })
  if (!parts) return [[before.join(''), after.join('')]]
  const pairs: [string, string][] = []
  let [old, fresh] = [0, 0]
  for (const [index, { added, removed, count }] of parts.entries()) {
    const olds = added ? [] : before.slice(old, (old += count))
    const news = removed ? [] : after.slice(fresh, (fresh += count))
    const replaced = added && parts[index - 1]?.removed ? pairs.at(-1) : undefined
    if (replaced) replaced[1] = news.join('')
    else if (added || removed) pairs.push([olds.join(''), news.join('')])
    else for (const pair of pairsOf(olds, news)) pairs.push(pair)
  }
  return pairs
}

/** Offsets in the original. */
interface Change {
  start: number
  end: number
  text: string
}

/** `formatted` is what became of the `plainText` of `original`. Small edits leave the cursor and every mark where they are. */
export function smallestChanges(original: string, formatted: string): { text: string; changes: Change[] } {
  const before = linesOf(original)
  const lines = linesOf(formatted)
  const isCrlf = (index: number): boolean => before[lines.length === before.length ? index : 0]?.endsWith('\r\n') === true
  const text =
    (original.startsWith(BOM) ? BOM : '') + lines.map((line, index) => (isCrlf(index) ? line.replace('\n', '\r\n') : line)).join('')

  const changes: Change[] = []
  let at = 0
  for (const [old, fresh] of pairsOf(before, linesOf(text))) {
    if (old === fresh) {
      at += old.length
      continue
    }
    const parts = diffArrays<string>(old.match(TOKENS) ?? [], fresh.match(TOKENS) ?? [], { maxEditLength: MAX_DIFFERENCES }) ?? [
      { value: [old], added: false, removed: true },
      { value: [fresh], added: true, removed: false },
    ]
    for (const { value, added, removed } of parts) {
      const [piece, start] = [value.join(''), at]
      if (!added) at += piece.length
      if (!added && !removed) continue
      const last = changes.at(-1)
      const change = last?.end === start ? last : { start, end: start, text: '' }
      if (change !== last) changes.push(change)
      change.end = at
      if (added) change.text += piece
    }
  }
  return { text, changes }
}

export function formattingOf(filename: string, original: string, formatted: string): Formatting {
  const { text, changes } = smallestChanges(original, formatted)
  const file = new SourceFile(filename, original)
  return { text, edits: changes.map(({ start, end, text: piece }) => ({ range: rangeOf({ file, start, end }), text: piece })) }
}
