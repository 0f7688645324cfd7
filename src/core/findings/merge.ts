import { uniqueBy } from '../base/collections'
import type { Severity } from '../base/range'
import type { Finding } from '../results/finding'

export const SEVERITIES: Severity[] = ['error', 'warning', 'info']

/** A module that is called many times has its faults reported once. */
function identityOf({ rule, range, summary, subject, steps, failsAt }: Finding): string {
  if (failsAt) return JSON.stringify([rule, range, failsAt])
  // Two loops can start on one line, and a self-reference is the same fault as the cycle that a plan makes of it.
  if (range && (rule === 'cycle' || rule === 'self-reference')) return `loop ${JSON.stringify(steps.map(({ ranges }) => ranges))}`
  return range && rule !== 'missing-provider'
    ? `${rule} ${range.filename}:${range.start.line}:${range.start.column}`
    : `${rule} ${subject} ${summary}`
}

/** Errors first. Of two that are the same, the more severe is kept, or else the first. */
export function mergeFindings(...lists: Finding[][]): Finding[] {
  const bySeverity = lists.flat().toSorted((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity))
  return uniqueBy(bySeverity, identityOf)
}
