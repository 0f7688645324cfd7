import { placeOf, type Diagnostic, type Range, type Severity } from '../base/range'
import { listOf, plural } from '../base/words'
import type { Finding } from '../results/finding'
import { citationLines, printable, printableLine, severityLabel, stepLines, type Palette } from './terminal'

const SEVERITY_NOUNS: [Severity, string][] = [
  ['error', 'error'],
  ['warning', 'warning'],
  ['info', 'note'],
]

export function findingLines(finding: Finding, palette: Palette): string[] {
  const {
    rule,
    severity,
    summary,
    advice,
    range,
    steps,
    breaks = [],
    terraformSummary,
    terraformDetail = '',
    terraformValues = [],
  } = finding
  const isRetold = terraformSummary !== undefined && !advice.startsWith(terraformSummary)
  const said = isRetold ? [[terraformSummary, terraformDetail].filter(Boolean).join(': '), ...terraformValues].join('\n') : ''
  const { bold, dim, cyan } = palette
  const place = printable([range && placeOf(range), `[${rule}]`].filter(Boolean).join('  '))
  const ways = breaks.flatMap((step) => [`  - ${printableLine(step.summary)}`, ...citationLines(step, '      ', palette)])
  return [
    `${severityLabel(severity, palette)}: ${bold(printableLine(summary))}`,
    `  ${dim(place)}`,
    ...stepLines(steps, '  ', palette),
    ...(said ? [dim(printable(said).replace(/^/gm, '  '))] : []),
    ...(advice ? [cyan(printable(advice).replace(/^/gm, '  '))] : []),
    ...(ways.length > 0 ? [`  ${bold('Where to break it, best first')}`, ...ways] : []),
  ]
}

/** `1 error and 2 warnings`. */
export function tallyOf(items: { severity: Severity }[]): string {
  const counts = SEVERITY_NOUNS.flatMap(([severity, noun]) => {
    const count = items.filter((item) => item.severity === severity).length
    return count > 0 ? plural(count, noun) : []
  })
  return listOf(counts) || 'Nothing found'
}

/** Whyform and Terraform can both see one error. It is told once, by the first to start at that place. */
export function untoldDiagnostics(findings: Finding[], ...lists: Diagnostic[][]): Diagnostic[] {
  const keyOf = ({ severity, range }: { severity: Severity; range?: Range }): string | undefined =>
    range && severity === 'error' ? `${placeOf(range)}:${range.start.column}` : undefined
  const told = new Set(findings.map(keyOf))
  return lists.flatMap((list) => {
    const untold = list.filter((diagnostic) => keyOf(diagnostic) === undefined || !told.has(keyOf(diagnostic)))
    for (const diagnostic of list) told.add(keyOf(diagnostic))
    return untold
  })
}
