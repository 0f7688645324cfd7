import type { Diagnostic } from '../base/range'
import type { Finding } from '../results/finding'
import { SEVERITIES } from './merge'

export interface FindingEntry<Listed extends Finding = Finding> extends Diagnostic {
  finding?: Listed
}

const keyOf = ({ summary, range }: Diagnostic): string => JSON.stringify([summary, range?.filename, range?.start.line])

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
      .filter((diagnostic) => !known.has(keyOf(diagnostic)))
      .map((diagnostic) => ({ ...diagnostic, detail: [diagnostic.detail, ...(diagnostic.values ?? [])].join('\n') })),
  ].toSorted((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity))
}
