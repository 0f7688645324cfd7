import { uniqueBy } from '../collections'
import type { Analysis } from '../analysis/analysis'
import type { PlanDiagnostic } from '../plan/messages'
import type { Severity } from '../range'
import { changesEveryRun } from './changes-every-run'
import { moduleDependsOnDefersData } from './module-depends-on-defers-data'
import { unknownExpansion } from './unknown-expansion'
import type { ErrorRule, Finding, RunContext, SourceRule } from './finding'
import { isSilenced } from './silence'

const SOURCE_RULES: SourceRule[] = [moduleDependsOnDefersData, changesEveryRun]

const ERROR_RULES: ErrorRule[] = [unknownExpansion]

const SEVERITIES: Severity[] = ['error', 'warning', 'info']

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

export function sourceFindings(analysis: Analysis): Finding[] {
  return mergeFindings(SOURCE_RULES.flatMap((rule) => rule(analysis)).filter((finding) => !isSilenced(finding, analysis.configuration)))
}

/** Splits Terraform's diagnostics into those that a rule explains and the rest. */
export function errorFindings(diagnostics: PlanDiagnostic[], context: RunContext): { findings: Finding[]; unexplained: PlanDiagnostic[] } {
  const explained = diagnostics.map((diagnostic) =>
    diagnostic.severity === 'error' ? ERROR_RULES.flatMap((rule) => rule(diagnostic, context)) : [],
  )
  return { findings: mergeFindings(...explained), unexplained: diagnostics.filter((_, index) => explained[index]?.length === 0) }
}
