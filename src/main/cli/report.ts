import path from 'node:path'
import { UserError } from '../../core/base/errors'
import { renderReport } from '../../core/report/documents/render'
import { reportOf, type ReportFormat } from '../../core/report/documents/report'
import { repositoryOf } from '../files/repository'
import { ProblemError } from '../problem'
import { openRoot } from './open-root'
import { applyGates, reportDiagnostics } from './output'
import type { PlanCommandOptions } from './plan-options'
import { inputsOf, planned, type Planned } from './planned'
import { refuseInputs, refuseTerraformFiles, writeReport } from './report-file'
import { print } from './stdout'

export interface ReportCommandOptions extends PlanCommandOptions {
  format?: ReportFormat
  output?: string
  cause?: number
  from?: string
  to?: string
  static?: boolean
}

const FORMATS_BY_EXTENSION: Record<string, ReportFormat> = { '.html': 'html', '.json': 'json', '.sarif': 'sarif' }

export async function report(options: ReportCommandOptions): Promise<void> {
  const { from, to, cause, output } = options
  if ((from === undefined) !== (to === undefined)) throw new UserError('A dependency path needs two ends.', 'Give both --from and --to.')
  const inFolder = (file: string): string => path.resolve(options.chdir, file)
  if (output !== undefined) {
    const varFiles = (options.flags ?? []).flatMap(({ name, value }) => (name === 'var-file' ? [inFolder(value)] : []))
    refuseInputs(output, [...varFiles, ...(options.plan === undefined ? [] : [options.plan])])
    await refuseTerraformFiles(output)
  }
  const dependency = from !== undefined && to !== undefined ? { from, to } : undefined
  const isStatic = options.static || (dependency && options.plan === undefined)
  const { model, result, problem, workspace }: Pick<Planned, 'model'> & Partial<Planned> = isStatic
    ? { model: openRoot(options, { inputs: inputsOf(options) }) }
    : await planned(options)
  if (problem && result?.status === 'failed' && result.findings.length === 0) {
    reportDiagnostics(result.diagnostics)
    throw new ProblemError(problem)
  }

  const { plan: file } = options
  const repository = await repositoryOf(options.chdir, process.env, result && file === undefined ? model.overview().files : undefined)
  const origin =
    file === undefined
      ? undefined
      : { source: 'file' as const, fileName: file === '-' ? 'standard input' : path.basename(file), workspace, stale: false }
  const built = reportOf(model, result, { cause, path: dependency, repository, origin })
  const text = renderReport(built, options.json ? 'json' : (options.format ?? FORMATS_BY_EXTENSION[path.extname(output ?? '')] ?? 'md'))
  if (output === undefined) print(text)
  else {
    refuseInputs(output, model.overview().files.map(inFolder))
    await writeReport(output, text)
  }
  const errors = [...built.findings, ...model.diagnostics].filter(({ severity }) => severity === 'error')
  if (problem || result?.errored || errors.length > 0) process.exitCode = 2
  applyGates(options.failOn, built.plan, () => built.findings)
}
