import { planDocument } from '../../core/report/plan-json'
import { selectAddress } from '../../core/report/selection'
import { stepLines } from '../../core/report/terminal'
import { stepsOf } from '../../core/plan/result'
import { ProblemError } from '../problem'
import { answer, reportDiagnostics } from './output'
import type { PlanCommandOptions } from './plan-options'
import { planned } from './planned'
import { sourceDiagnostics } from './workspace'

export interface WhyOptions extends PlanCommandOptions {
  format: 'text' | 'table' | 'json'
}

export async function why(address: string | undefined, options: WhyOptions): Promise<void> {
  const { analysis, result, problem } = await planned(options)
  if (problem && result.status === 'failed') {
    reportDiagnostics(result.diagnostics)
    throw new ProblemError(problem)
  }
  const selected = address === undefined ? result : selectAddress(result, analysis.graph, address)
  const diagnostics = [...sourceDiagnostics(analysis), ...result.diagnostics]
  answer(options.json || options.format === 'json', planDocument({ ...selected, diagnostics }), (palette) =>
    selected.changes
      .flatMap((change) => [`${change.action} ${change.address}`, ...stepLines(stepsOf(selected, change), '  ', palette)])
      .join('\n'),
  )
  reportDiagnostics(diagnostics)
  if (problem) process.exitCode = 2
}
