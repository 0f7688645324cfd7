import { groupBy, uniqueBy } from '../base/collections'
import { inFileOrder, placeOf, type Diagnostic, type Range, type Severity } from '../base/range'
import type { Step } from '../results/step'
import type { ValueDiff } from '../results/value-diff'
import { signedLines } from './diff-text'

type Paint = (text: string) => string

/** Colours, or identities when the output is not a terminal. */
export type Palette = Record<'bold' | 'dim' | 'red' | 'green' | 'yellow' | 'cyan' | 'magenta', Paint>

/** Text from a configuration or plan must not be able to steer the terminal. */
export function printable(text: string): string {
  return text.replace(
    /[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu,
    (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`,
  )
}

/** For where a line break in a key or value could pass for a line of the report. */
export function printableLine(text: string): string {
  return printable(text).replace(/\s*[\n\t]\s*/g, ' ')
}

/** A step's source lines, each shown once, and those of one file from the top. */
export function citationsOf({ ranges, snippets }: Step): { place: string; snippet: string; range: Range }[] {
  const citations = ranges.map((range, index) => ({ place: placeOf(range), snippet: snippets[index] ?? '', range }))
  const byFile = groupBy(
    uniqueBy(citations, ({ place }) => place),
    ({ range }) => range.filename,
  )
  return [...byFile.values()].flatMap((own) => own.sort((a, b) => inFileOrder(a.range, b.range)))
}

export function citationLines(step: Step, indent: string, { dim }: Palette): string[] {
  return citationsOf(step).map(({ place, snippet }) => `${indent}${dim(printable(place))}  ${printable(snippet)}`)
}

export function valueDiffLines(diff: ValueDiff | undefined, indent: string, { dim, red, green }: Palette): string[] {
  const paints = { same: dim, gap: dim, removed: red, added: green }
  return (diff ? signedLines(diff) : []).map(({ kind, text }) => indent + paints[kind](printableLine(text)))
}

export function stepLines(steps: Step[], indent: string, palette: Palette): string[] {
  const width = String(steps.length).length
  return steps.flatMap((step, index) => [
    `${indent}${palette.dim(`${String(index + 1).padStart(width)}.`)} ${printable(step.summary)}${step.uncertain ? palette.yellow(' (uncertain)') : ''}`,
    ...citationLines(step, `${indent}${' '.repeat(width + 4)}`, palette),
    ...valueDiffLines(step.diff, `${indent}${' '.repeat(width + 6)}`, palette),
    ...(step.note ? [`${indent}${' '.repeat(width + 4)}${palette.cyan(printableLine(step.note))}`] : []),
  ])
}

export function severityLabel(severity: Severity, { red, yellow, cyan }: Palette): string {
  return { error: red('Error'), warning: yellow('Warning'), info: cyan('Note') }[severity]
}

export function diagnosticLines({ severity, summary, detail, range, snippet, values = [] }: Diagnostic, palette: Palette): string[] {
  const label = severityLabel(severity, palette)
  const place = range ? palette.dim(printable(`  ${placeOf(range)}`)) : ''
  return [
    `${label}: ${printable(summary)}${place}`,
    ...[...(snippet ? [snippet] : []), ...values].map((line) => `    ${printableLine(line)}`),
    ...(detail ? [printable(detail).replace(/^/gm, '  ')] : []),
  ]
}
