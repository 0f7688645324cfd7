import { uniqueBy } from '../collections'
import type { Severity } from '../range'
import type { Finding } from './finding'

export const SEVERITIES: Severity[] = ['error', 'warning', 'info']

/** A module that is called many times has its faults reported once. */
function identityOf({ rule, range, summary, subject }: Finding): string {
  return range && rule !== 'missing-provider'
    ? `${rule} ${range.filename}:${range.start.line}:${range.start.column}`
    : `${rule} ${subject} ${summary}`
}

/** Errors first. Of two that are the same, the first is kept. */
export function mergeFindings(...lists: Finding[][]): Finding[] {
  return uniqueBy(lists.flat(), identityOf).sort((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity))
}
