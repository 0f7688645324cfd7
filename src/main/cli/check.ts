import { findingsOf } from '../../core/api/findings'
import { mergeFindings } from '../../core/findings/merge'
import { proposalsFor } from '../../core/fix/proposals'
import { cures } from '../../core/fix/relevance'
import { findingLines, tallyOf, untoldDiagnostics } from '../../core/report/findings'
import { offerLines } from '../../core/report/fixes'
import { diagnosticLines, printable, severityLabel } from '../../core/report/terminal'
import { outcomeOf, type PlanOutcome } from '../../core/results/outcome'
import { openRoot } from './open-root'
import { answer, applyGates } from './output'
import type { PlanCommandOptions } from './plan-options'
import { inputsOf, planned, type Planned } from './planned'
import { sourceDiagnostics } from './workspace'

export interface CheckOptions extends PlanCommandOptions {
  static?: boolean
}

const SCOPES: Record<PlanOutcome, string> = {
  complete: '',
  targeted: '; the plan is partial',
  errored: '; the plan failed',
  failed: '; there is no plan',
}

export async function check(options: CheckOptions): Promise<void> {
  const run: Pick<Planned, 'model'> & Partial<Planned> = options.static
    ? { model: openRoot(options, { inputs: inputsOf(options) }) }
    : await planned(options)
  const { model, result } = run
  const findings = mergeFindings(result?.findings ?? [], findingsOf(model, result))
  const diagnostics = untoldDiagnostics(findings, sourceDiagnostics(model), result?.diagnostics ?? [])
  const all = [...findings, ...diagnostics]
  const hasError = all.some(({ severity }) => severity === 'error')
  // That Terraform reported an error adds nothing to the error itself.
  const problem = run.problem?.code === 'terraform-error' && hasError ? undefined : run.problem
  const warnings = result?.warnings ?? []
  const status = result?.status ?? 'static'
  const outcome = result && outcomeOf(result)
  const scope = outcome ? SCOPES[outcome] : ' in the source alone'

  const offers = (result?.fixes ?? proposalsFor({ model, facts: undefined })).filter((offer) =>
    findings.some((finding) => cures(offer, finding)),
  )

  const document = {
    status,
    outcome,
    findings,
    diagnostics,
    warnings,
    problem: problem && { title: problem.title, advice: problem.advice },
  }
  answer(options.json, document, (palette) =>
    [
      warnings.map((warning) => `${severityLabel('warning', palette)}: ${printable(warning)}`),
      ...findings.map((finding) => findingLines(finding, palette)),
      ...diagnostics.map((diagnostic) => diagnosticLines(diagnostic, palette)),
      problem ? [palette.red(printable(problem.title)), `  ${printable(problem.advice)}`] : [],
      offerLines(offers, palette),
      [palette.bold(`${tallyOf(all)}${scope}.`)],
    ]
      .filter((section) => section.length > 0)
      .map((section) => section.join('\n'))
      .join('\n\n'),
  )
  if (hasError || problem || result?.errored) process.exitCode = 2
  applyGates(options.failOn, result, () => all)
}
