import { diffArrays } from 'diff'
import { plural } from '../base/words'
import type { DiffLine } from '../results/value-diff'

const CONTEXT_LINES = 2
const MAX_RUN = 12
const MAX_LINES = 40
const MAX_WIDTH = 140
const LEAD = 30
/** Past this, the search for a shortest diff would take seconds, and nobody would read it. */
const MAX_EDIT_LENGTH = 1000

const DRAWN: Record<string, string> = { ' ': '·', '\t': '→', '\r': '␍' }

interface Run {
  kind: 'same' | 'removed' | 'added'
  texts: string[]
}

function sharedLength<T>(a: ArrayLike<T>, b: ArrayLike<T>): number {
  let length = 0
  while (length < a.length && a[length] === b[length]) length++
  return length
}

function runsOf(olds: string[], nows: string[]): Run[] {
  const parts = diffArrays(olds, nows, { maxEditLength: MAX_EDIT_LENGTH })
  if (parts) return parts.map(({ added, removed, value }) => ({ kind: added ? 'added' : removed ? 'removed' : 'same', texts: value }))
  const shared = sharedLength(olds, nows)
  return [
    { kind: 'same', texts: olds.slice(0, shared) },
    { kind: 'removed', texts: olds.slice(shared) },
    { kind: 'added', texts: nows.slice(shared) },
  ]
}

function drawSpace(text: string): string {
  return text.replace(/\s/g, (space) => DRAWN[space] ?? `<U+${space.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}>`)
}

function cut(text: string, from: number): string {
  const shown = text.slice(from, from + MAX_WIDTH).replace(/^[\udc00-\udfff]|[\ud800-\udbff]$/g, '')
  return `${from ? '…' : ''}${shown.replaceAll('\t', '    ')}${text.length > from + MAX_WIDTH ? '…' : ''}`
}

/** Shows a line so that it can be told from `other`, the one that takes its place. */
function changedText(text: string, other: string | undefined): string {
  const isSpacing = other !== undefined && text.replace(/\s/g, '') === other.replace(/\s/g, '')
  const draw = (line: string): string => (isSpacing ? drawSpace(line) : line.trimEnd() + drawSpace(line.slice(line.trimEnd().length)))
  const shared = other === undefined ? 0 : sharedLength(draw(text), draw(other))
  return cut(draw(text), shared > MAX_WIDTH - LEAD ? shared - LEAD : 0)
}

/** The indexes of the lines that open the blocks around `next`, which follows them. */
function openers(texts: string[], next: string): Set<number> {
  const found = new Set<number>()
  let depth = next.search(/\S/)
  for (let index = texts.length - 1; index >= 0 && depth > 0; index--) {
    const own = texts[index]?.search(/\S/) ?? -1
    if (own < 0 || own >= depth) continue
    found.add(index)
    depth = own
  }
  return found
}

function contextLines(texts: string[], isFirst: boolean, next: string | undefined, nested: boolean): DiffLine[] {
  const outline = nested && next !== undefined ? openers(texts, next) : undefined
  const isNear = (index: number): boolean =>
    (!isFirst && index < CONTEXT_LINES) || (next !== undefined && index >= texts.length - CONTEXT_LINES) || outline?.has(index) === true
  const lines: DiffLine[] = []
  for (let index = 0; index < texts.length; index++) {
    let end = index
    while (end < texts.length && !isNear(end)) end++
    // A gap of one line would save nothing.
    if (end - index < 2) lines.push({ kind: 'same', text: cut(texts[index]?.trimEnd() ?? '', 0) })
    else {
      lines.push({ kind: 'gap', text: plural(end - index, 'unchanged line') })
      index = end - 1
    }
  }
  return lines
}

/** The lines that differ, with a few around them. With `nested`, also those that say where in the structure they are. */
export function diffLines(olds: string[], nows: string[], nested: boolean): DiffLine[] {
  const runs = runsOf(olds, nows).filter(({ texts }) => texts.length > 0)
  if (runs.every(({ kind }) => kind === 'same')) return []
  const lines: DiffLine[] = []
  for (const [index, { kind, texts }] of runs.entries()) {
    // A removal is never shown without the addition that takes its place.
    if (lines.length >= MAX_LINES && kind === 'same') {
      const rest = runs.slice(index).reduce((sum, run) => sum + (run.kind === 'same' ? 0 : run.texts.length), 0)
      if (rest > 0) return [...lines, { kind: 'gap', text: plural(rest, 'more changed line') }]
    }
    if (kind === 'same') lines.push(...contextLines(texts, index === 0, runs[index + 1]?.texts[0], nested).slice(-MAX_LINES))
    else {
      const partner = runs[kind === 'removed' ? index + 1 : index - 1]
      const others = partner?.kind === 'same' ? undefined : partner?.texts
      lines.push(...texts.slice(0, MAX_RUN).map((text, at) => ({ kind, text: changedText(text, others?.[at]) })))
      if (texts.length > MAX_RUN) lines.push({ kind: 'gap', text: plural(texts.length - MAX_RUN, `more ${kind} line`) })
    }
  }
  return lines
}
