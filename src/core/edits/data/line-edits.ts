import { textOf, type SourceFile, type Span } from '../../hcl/source'
import { align, type Pairing } from '../align'
import type { TextEdit } from '../site'
import { lineEndOf, pointIn } from './splice'

/** A file's lines and the end of each. Only the last can lack one. */
interface Lines {
  file: SourceFile
  texts: string[]
  ends: string[]
}

type Run = Pairing & { count: number }

interface LineRange {
  index: number
  count: number
}

const oldRangeOf = ({ kind, old, count }: Run): LineRange => ({ index: old, count: kind === 'added' ? 0 : count })
const newRangeOf = ({ kind, now, count }: Run): LineRange => ({ index: now, count: kind === 'removed' ? 0 : count })
const textsIn = ({ texts }: Lines, { index, count }: LineRange): string[] => texts.slice(index, index + count)

function linesOf(file: SourceFile): Lines {
  const spans = file.lineStarts.flatMap((start, index) => (start < file.text.length ? file.line(index + 1) : []))
  return { file, texts: spans.map(textOf), ends: spans.map(({ end }, index) => file.text.slice(end, file.lineStarts[index + 1])) }
}

const spanOf = ({ file }: Lines, index: number, count: number): Span => ({ ...file.line(index + 1), end: file.line(index + count).end })

/** Puts the other version's lines in the place of some. Keeps the file's own line ends, and whether it ends in one. */
function withLines({ file, texts, ends }: Lines, swaps: [LineRange, LineRange][], other: Lines): string {
  const usual = lineEndOf(ends[0] ? file : other.file)
  let [lines, newEnds] = [texts, ends]
  for (const [{ index, count }, source] of swaps.toReversed()) {
    const inserted = textsIn(other, source)
    newEnds = newEnds.toSpliced(index, count, ...inserted.map((_, at) => (at < count && ends[index + at]) || usual))
    lines = lines.toSpliced(index, count, ...inserted)
  }
  return lines.map((line, at) => line + (at === lines.length - 1 && ends.at(-1) === '' ? '' : newEnds[at] || usual)).join('')
}

function runsOf(pairings: Pairing[]): Run[] {
  const runs: Run[] = []
  for (const pairing of pairings) {
    const last = runs.at(-1)
    const side = pairing.kind === 'added' ? 'old' : 'now'
    if (last?.kind === pairing.kind && pairing.kind !== 'changed' && last[side] === pairing[side]) last.count++
    else runs.push({ ...pairing, count: 1 })
  }
  return runs
}

/** A directive's opening and closing lines are one edit, as neither can be tried alone. */
function byDirective(runs: Run[], old: Lines, now: Lines): [Run, ...Run[]][] {
  const groups: [Run, ...Run[]][] = []
  let open: { group: [Run, ...Run[]]; depth: number } | undefined
  for (const run of runs) {
    const [was, is] = [textsIn(old, oldRangeOf(run)).join(), textsIn(now, newRangeOf(run)).join()]
    const gained = (directive: RegExp): number => (is.match(directive)?.length ?? 0) - (was.match(directive)?.length ?? 0)
    const depth = gained(/(?<!%)%\{~?\s*(if|for)\b/g) - gained(/(?<!%)%\{~?\s*end(if|for)\b/g)
    if (open?.depth && (depth !== 0 || gained(/(?<!%)%\{~?\s*else\b/g) !== 0)) {
      open.group.push(run)
      open.depth += depth
      continue
    }
    const group: [Run] = [run]
    groups.push(group)
    if (depth !== 0) open = { group, depth }
  }
  return groups
}

/** Each changed line is an edit, and so is each run of added or removed lines. */
export function lineEdits(oldFile: SourceFile, newFile: SourceFile): TextEdit[] {
  const [old, now] = [linesOf(oldFile), linesOf(newFile)]
  const pairings = align(old.texts, now.texts)
  const edits = byDirective(runsOf(pairings), old, now).map((runs): TextEdit => {
    const [{ kind, old: from, now: to, count }] = runs
    return {
      kind,
      key: '',
      ...(kind === 'removed' ? { gap: pointIn(newFile, newFile.line(to + 1).start) } : { span: spanOf(now, to, count) }),
      ...(kind !== 'added' && { oldSpan: spanOf(old, from, count) }),
      undone: () =>
        withLines(
          now,
          runs.map((run) => [newRangeOf(run), oldRangeOf(run)]),
          old,
        ),
      applied: () =>
        withLines(
          old,
          runs.map((run) => [oldRangeOf(run), newRangeOf(run)]),
          now,
        ),
    }
  })
  return [...lineEndEdits(old, now, pairings), ...edits]
}

/** Other line ends throughout are one edit at the first line, and a last line end that came or went is one at the last. */
function lineEndEdits(old: Lines, now: Lines, pairings: Pairing[]): TextEdit[] {
  if (old.texts.length === 0 || now.texts.length === 0) return []
  const kept = (lines: Lines, side: 'old' | 'now', alone: Pairing['kind']): number[] => {
    const unpaired = new Set(pairings.flatMap((pairing) => (pairing.kind === alone ? pairing[side] : [])))
    return [...lines.texts.keys()].filter((index) => !unpaired.has(index))
  }
  const [olds, nows] = [kept(old, 'old', 'removed'), kept(now, 'now', 'added')]
  const withEnds = (into: Lines, own: number[], from: Lines, others: number[]): string => {
    const ends = new Map(own.map((index, at) => [index, from.ends[others[at] ?? 0]]))
    return into.texts.map((line, index) => line + (into.ends[index] && (ends.get(index) || lineEndOf(from.file)))).join('')
  }
  const toggled = ({ file, ends }: Lines, like: Lines): string =>
    ends.at(-1) ? file.text.replace(/\r?\n$/, '') : file.text + lineEndOf(ends.length > 1 ? file : like.file)
  const edits: TextEdit[] = []
  const differs = (index: number, at: number): boolean => new Set([old.ends[index], now.ends[nows[at] ?? 0], '']).size > 2
  if (olds.some(differs))
    edits.push({
      kind: 'changed',
      key: '',
      span: spanOf(now, 0, 1),
      oldSpan: spanOf(old, 0, 1),
      undone: () => withEnds(now, nows, old, olds),
      applied: () => withEnds(old, olds, now, nows),
    })
  if (!old.ends.at(-1) !== !now.ends.at(-1))
    edits.push({
      kind: 'changed',
      key: '',
      span: spanOf(now, now.texts.length - 1, 1),
      oldSpan: spanOf(old, old.texts.length - 1, 1),
      undone: () => toggled(now, old),
      applied: () => toggled(old, now),
    })
  return edits
}
