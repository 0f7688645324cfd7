import type { Diagnostic } from '../base/range'
import type { Finding } from '../results/finding'
import { SEVERITIES } from './merge'

export interface FindingEntry<Listed extends Finding = Finding> extends Diagnostic {
  finding?: Listed
}

const keyOf = ({ summary, range }: Diagnostic): string => JSON.stringify([summary, range?.filename, range?.start.line])

/** How Terraform words what each of the rules that rest on a schema has found already. Its deprecation warnings stay: they name the replacement. */
const REPEATS = new Map([
  ['unknown-argument', /^(Unsupported (argument|block type)|Value for unconfigurable attribute|Extraneous JSON object property)$/],
  ['missing-argument', /^(Missing required argument|Insufficient .* blocks)$/],
  ['unknown-type', /^Invalid (resource type|data source)$/],
])

function repeats({ summary, range }: Diagnostic, finding: Finding): boolean {
  const isHere = range?.filename === finding.range?.filename && range?.start.line === finding.range?.start.line
  return isHere && REPEATS.get(finding.rule)?.test(summary) === true
}

/** The findings, our own diagnostics, and those of Terraform's that say something else. Worst first. */
export function entriesOf<Listed extends Finding>(
  findings: Listed[],
  ours: Diagnostic[],
  terraforms: Diagnostic[],
): FindingEntry<Listed>[] {
  const known = new Set(ours.map(keyOf))
  return [
    ...findings.map((finding) => ({
      severity: finding.severity,
      summary: finding.summary,
      detail: finding.advice,
      range: finding.range,
      finding,
    })),
    ...ours,
    ...terraforms
      .filter((diagnostic) => !known.has(keyOf(diagnostic)) && !findings.some((finding) => repeats(diagnostic, finding)))
      .map((diagnostic) => ({ ...diagnostic, detail: [diagnostic.detail, ...(diagnostic.values ?? [])].join('\n') })),
  ].toSorted((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity))
}
