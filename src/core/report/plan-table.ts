import { ACTIONS } from '../base/actions'
import { withPlace } from '../base/range'
import { editOf } from '../results/edit-facts'
import type { Cause, Change, PlanResult } from '../results/plan-result'
import { marksOf, placeOfEdit, shortHash } from './edits'
import { nothingChanges, paintAction, warningLines } from './plan-text'
import { printableLine, type Palette } from './terminal'

const HEADINGS = ['ACTION', 'ADDRESS', 'FORCED BY', 'TERRAFORM SAYS', 'ROOT CAUSE']

function nameOf(result: PlanResult, cause: Cause): string {
  const edit = editOf(result, cause)
  return edit
    ? `${cause.title} (${placeOfEdit(edit)}${edit.commit ? `, ${shortHash(edit.commit)}` : ''})`
    : withPlace(cause.title, cause.range)
}

function rootCauseOf(result: PlanResult, change: Change): string {
  const { chains, uncertain } = change
  const named = [...new Set(chains.map(({ cause }) => cause))]
    .flatMap((index) => result.causes[index] ?? [])
    .filter(({ kind }) => kind !== 'unexplained')
    .map((cause) => nameOf(result, cause))
  const marks = [...(uncertain && named.length > 0 ? ['uncertain'] : []), ...marksOf(result, change)]
  return (named.join('; ') || 'no cause was found') + (marks.length > 0 ? ` (${marks.join(', ')})` : '')
}

function cellsOf(result: PlanResult, change: Change): string[] {
  const { action, address, deposed, attributes, reason = '', provider = '' } = change
  const forcing = attributes.filter(({ forcesReplacement }) => forcesReplacement).map(({ path }) => path)
  const cells = [action, deposed ? `${address} (deposed)` : address, forcing.join(', '), reason, rootCauseOf(result, change), provider]
  return cells.map((cell) => printableLine(cell) || '-')
}

/** One line a change, most destructive first, so that it can be searched and sorted. */
export function planTable(result: PlanResult, address: string | undefined, palette: Palette): string {
  const sorted = result.changes.toSorted((a, b) => ACTIONS.indexOf(a.action) - ACTIONS.indexOf(b.action))
  const rows = [...sorted, ...result.outputs].map((change) => ({ action: change.action, cells: cellsOf(result, change) }))
  const advice = result.baseline?.advice
  const warnings = [...warningLines(result, palette), ...(advice ? [`${palette.cyan('Note')}: ${printableLine(advice)}`] : [])]
  if (rows.length === 0) return [...warnings, nothingChanges(result, address)].join('\n')
  const headings = result.changes.some(({ provider }) => provider) ? [...HEADINGS, 'PROVIDER'] : HEADINGS
  const widths = headings.map((heading, column) =>
    rows.reduce((widest, { cells }) => Math.max(widest, cells[column]?.length ?? 0), heading.length),
  )
  const padded = (cells: string[]): string[] => widths.map((width, column) => (cells[column] ?? '').padEnd(width))
  const lines = rows.map(({ action, cells }) => {
    const [first = '', ...rest] = padded(cells)
    return [paintAction(action, first, palette), ...rest].join('  ').trimEnd()
  })
  return [...warnings, palette.bold(padded(headings).join('  ').trimEnd()), ...lines].join('\n')
}
