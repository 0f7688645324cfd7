import type { Row, Table } from '../../data/csv'
import type { SourceFile, Span } from '../../hcl/source'
import { align } from '../align'
import type { TextEdit } from '../site'
import { lineEndOf, movedBy, nextLineStart, permutation, pointIn, spanIn, spliced, textIn, type Splice } from './splice'

type Version = Table & { file: SourceFile }

/** A version, with the index that each column that both versions have takes in it. */
type Side = Version & { shared: number[] }

/** A column that only one version has: that version without it, and the other with it. */
interface OwnColumn {
  key: string
  span: Span
  dropped: () => string
  given: () => string
}

const namesOf = ({ header }: Table): string[] => header.cells.map(({ value }) => value)
const cellText = ({ file }: Version, row: Row | undefined, column: number): string => {
  const cell = row?.cells[column]
  return cell ? textIn(file, cell) : ''
}
const changed = ({ file }: Version, splices: Splice[]): string => spliced(file.text, splices)
/** A row of one empty cell would be a blank line, which is skipped. */
const rowText = (cells: string[]): string => cells.join(',') || '""'

/** Columns correspond by name, or else by place, as when one is renamed. */
function sidesOf(old: Version, now: Version): [Side, Side] {
  const [before, after] = [namesOf(old), namesOf(now)]
  const renames = align(before, after).filter(
    (pair) => pair.kind === 'changed' && !after.includes(before[pair.old] ?? '') && !before.includes(after[pair.now] ?? ''),
  )
  const pairs = [...before.map((name, index) => ({ old: index, now: after.indexOf(name) })).filter((pair) => pair.now >= 0), ...renames]
  return [
    { ...old, shared: pairs.map((pair) => pair.old) },
    { ...now, shared: pairs.map((pair) => pair.now) },
  ]
}

/** A row goes by its first cell, or by its number where those repeat. */
function rowNames({ rows }: Table): string[] {
  const firsts = rows.map(({ cells }) => cells[0]?.value ?? '')
  return new Set([...firsts, '']).size > rows.length ? firsts : rows.map((_, index) => `[${index}]`)
}

function withCell(into: Side, row: Row, shared: number, from: Side, source: Row): string {
  const cells = row.cells.map((_, column) =>
    column === into.shared[shared] ? cellText(from, source, from.shared[shared] ?? 0) : cellText(into, row, column),
  )
  return changed(into, [{ ...row, text: rowText(cells) }])
}

function withRow(into: Side, index: number, from: Side, source: Row): string {
  const { end } = into.rows[index - 1] ?? into.header
  const cells = into.header.cells.map((_, column) => cellText(from, source, from.shared[into.shared.indexOf(column)] ?? -1))
  return changed(into, [{ start: end, end, text: lineEndOf(into.file) + rowText(cells) }])
}

const withoutRow = (side: Side, index: number, { end }: Row): string =>
  changed(side, [{ start: (side.rows[index - 1] ?? side.header).end, end, text: '' }])

function withColumns(side: Side, change: (cells: string[], row: Row) => string[]): string {
  const cellsOf = (row: Row): string[] => row.cells.map((cell) => textIn(side.file, cell))
  return changed(
    side,
    [side.header, ...side.rows].map((row) => ({ ...row, text: rowText(change(cellsOf(row), row)) })),
  )
}

const inOrder = (side: Side, order: number[]): string =>
  changed(
    side,
    side.rows.map((row, index) => ({ ...row, text: textIn(side.file, side.rows[order[index] ?? index] ?? row) })),
  )

/** One edit for each cell, row and column. `undefined` when the versions have no column in common. */
export function tableEdits(oldVersion: Version, newVersion: Version): TextEdit[] | undefined {
  const [old, now] = sidesOf(oldVersion, newVersion)
  if (old.shared.length === 0) return undefined
  const printsOf = ({ rows, shared }: Side): string[] =>
    rows.map(({ cells }) => JSON.stringify(shared.map((column) => cells[column]?.value)))
  const [olds, nows] = [printsOf(old), printsOf(now)]
  const [forth, back] = [permutation(olds, nows), permutation(nows, olds)]
  const pairings = forth ? [] : align(olds, nows)
  const [oldNames, newNames] = [rowNames(old), rowNames(now)]

  const edits = pairings.flatMap(({ kind, old: from, now: to }): TextEdit[] => {
    const [was = old.header, is = now.header] = [old.rows[from], now.rows[to]]
    if (kind === 'added') {
      const [undone, applied] = [(): string => withoutRow(now, to, is), (): string => withRow(old, from, now, is)]
      return [{ kind, key: newNames[to] ?? '', span: spanIn(now.file, is), shifts: from < olds.length, undone, applied }]
    }
    if (kind === 'removed') {
      const [undone, applied] = [(): string => withRow(now, to, old, was), (): string => withoutRow(old, from, was)]
      const gap = pointIn(now.file, nextLineStart(now.file, (now.rows[to - 1] ?? now.header).end))
      return [{ kind, key: oldNames[from] ?? '', oldSpan: spanIn(old.file, was), gap, shifts: to < nows.length, undone, applied }]
    }
    return cellEdits(was, is, (column) => `${(column === 0 ? oldNames[from] : newNames[to]) ?? ''}.${namesOf(now)[column] ?? ''}`)
  })

  function cellEdits(was: Row, is: Row, keyOf: (column: number) => string, kind: 'changed' | 'renamed' = 'changed'): TextEdit[] {
    return now.shared.flatMap((column, shared) => {
      const [before, after] = [was.cells[old.shared[shared] ?? 0], is.cells[column]]
      if (!before || !after || before.value === after.value) return []
      return {
        kind,
        key: keyOf(column),
        span: spanIn(now.file, after),
        oldSpan: spanIn(old.file, before),
        undone: () => withCell(now, is, shared, old, was),
        applied: () => withCell(old, was, shared, now, is),
      }
    })
  }

  if (forth && back && forth.some((from, to) => from !== to)) {
    const [span, oldSpan] = [spanIn(now.file, movedBy(forth, now.rows)), spanIn(old.file, movedBy(back, old.rows))]
    edits.push({ kind: 'reordered', key: '', span, oldSpan, undone: () => inOrder(now, back), applied: () => inOrder(old, forth) })
  }

  const unpaired = new Set(
    pairings.map((pair) => (pair.kind === 'added' ? now.rows[pair.now] : pair.kind === 'removed' && old.rows[pair.old])),
  )
  const [oldRows, newRows] = [old, now].map(({ rows }) => rows.filter((row) => !unpaired.has(row)))
  const partners = new Map<Row | undefined, Row | undefined>()
  const pair = (a: Row | undefined, b: Row | undefined): unknown => partners.set(a, b).set(b, a)
  pair(old.header, now.header)
  newRows?.forEach((row, index) => pair(row, oldRows?.[forth?.[index] ?? index]))

  const ownColumns = (side: Side, other: Side): OwnColumn[] =>
    side.header.cells.flatMap((cell, column) => {
      if (side.shared.includes(column)) return []
      return {
        key: cell.value,
        span: spanIn(side.file, cell),
        dropped: () => withColumns(side, (cells) => cells.toSpliced(column, 1)),
        given: () => withColumns(other, (cells, row) => cells.toSpliced(column, 0, cellText(side, partners.get(row), column))),
      }
    })
  const gap = pointIn(now.file, now.header.start)
  return [
    ...cellEdits(old.header, now.header, (column) => namesOf(now)[column] ?? '', 'renamed'),
    ...ownColumns(now, old).map(({ key, span, dropped, given }): TextEdit => ({
      kind: 'added',
      key,
      span,
      undone: dropped,
      applied: given,
    })),
    ...ownColumns(old, now).map(({ key, span, dropped, given }): TextEdit => ({
      kind: 'removed',
      key,
      oldSpan: span,
      gap,
      undone: given,
      applied: dropped,
    })),
    ...edits,
  ]
}
