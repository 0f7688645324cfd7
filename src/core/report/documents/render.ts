import { FORMAT_VERSION, snakeCased } from '../json'
import { planDocument } from '../plan-json'
import { htmlReport } from './html'
import { markdownReport } from './markdown'
import type { Report, ReportFormat } from './report'
import { sarifReport } from './sarif'

/** As `resources/report.schema.json` describes. */
function jsonReport({ headline, product, provenance, warnings, plan, path, findings, providers, fixes }: Report): object {
  const planned = plan && { ...planDocument(plan), findings: undefined }
  return snakeCased({
    formatVersion: FORMAT_VERSION,
    headline,
    product,
    ...provenance,
    warnings,
    plan: planned,
    path,
    findings,
    providers,
    fixes,
  })
}

export function renderReport(report: Report, format: ReportFormat): string {
  if (format === 'html') return htmlReport(report)
  if (format === 'md') return markdownReport(report)
  return `${JSON.stringify(format === 'json' ? jsonReport(report) : sarifReport(report), null, 2)}\n`
}
