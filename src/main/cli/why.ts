import { findingsOf } from '../../core/api/findings'
import { downstreamDocument, downstreamText } from '../../core/report/downstream'
import { snakeCased } from '../../core/report/json'
import { planDocument } from '../../core/report/plan-json'
import { planTable } from '../../core/report/plan-table'
import { planText } from '../../core/report/plan-text'
import { selectAddress } from '../../core/report/selection'
import { ProblemError } from '../problem'
import { applyGates, printJson, printText, reportDiagnostics, reportFindings } from './output'
import type { PlanCommandOptions } from './plan-options'
import { planned } from './planned'
import { sourceDiagnostics } from './workspace'

export interface WhyOptions extends PlanCommandOptions {
  format: 'text' | 'table' | 'json'
  downstream?: boolean
}

export async function why(address: string | undefined, options: WhyOptions): Promise<void> {
  const run = await planned(options)
  const { model, result, problem } = run
  if (problem && result.status === 'failed') {
    reportFindings(result.findings)
    reportDiagnostics(result.diagnostics)
    const explained = result.findings.length > 0 && problem.code === 'terraform-error'
    throw new ProblemError(explained ? { ...problem, advice: 'There is no plan to explain until that is corrected.' } : problem)
  }
  const selected = address === undefined ? result : selectAddress(result, model.graph, address)
  const diagnostics = [...sourceDiagnostics(model), ...result.diagnostics]
  const print = options.format === 'table' ? planTable : planText
  const downstream = options.downstream && !result.errored ? await (await import('./downstream')).downstreamOf(run, options) : undefined
  if (options.json || options.format === 'json')
    printJson(snakeCased({ ...planDocument({ ...selected, diagnostics }), ...(downstream && downstreamDocument(downstream)) }))
  else printText((palette) => print(selected, address, palette) + (downstream ? `\n\n${downstreamText(downstream, print, palette)}` : ''))
  if (options.downstream && !downstream) console.error('The plan failed, so its readers are not foreseen.')
  if (downstream?.readers.some(({ prediction }) => !prediction)) process.exitCode = 2
  reportFindings(result.findings)
  reportDiagnostics(diagnostics)
  if (problem || result.errored) process.exitCode = 2
  applyGates(options.failOn, selected, () => [...diagnostics, ...findingsOf(model, result)])
}
