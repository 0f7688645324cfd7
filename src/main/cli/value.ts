import { interpret, learnOutput } from '../../core/api/interpret'
import { whereFrom } from '../../core/explain/provenance'
import { showPath } from '../../core/explain/show'
import { FORMAT_VERSION } from '../../core/report/json'
import { printable, severityLabel, stepLines, type Palette } from '../../core/report/terminal'
import { ValueScope } from '../../core/values/scope'
import { parseTyped } from '../../core/values/typed'
import { wholeValue, type Withheld } from '../../core/values/whole'
import { ProblemError } from '../problem'
import { openRoot } from './open-root'
import { printText, reportDiagnostics, reportFindings } from './output'
import type { PlanCommandOptions } from './plan-options'
import { inputsOf, planOutput } from './planned'
import { print } from './stdout'
import { sourceDiagnostics } from './workspace'

export interface ValueOptions extends PlanCommandOptions {
  module?: string
  static?: boolean
}

const MAX_REASONS = 10

/** A plan that fails is when a value is most wanted, so what it did not reach is read from the source. */
async function scopeFor(options: ValueOptions): Promise<{ scope: ValueScope; warnings: string[] }> {
  const inputs = inputsOf(options)
  if (options.static) return { scope: new ValueScope(openRoot(options, { inputs })), warnings: [] }
  const { model, output, problem } = await planOutput(options, inputs)
  if (problem && problem.code !== 'terraform-error' && output.json === undefined)
    throw new ProblemError({ ...problem, advice: `${problem.advice} With --static, the source alone is read.` })
  const learned = learnOutput(model, output)
  const { plan } = learned
  const scope = new ValueScope(model, plan && { plan: () => plan })
  if (plan && !plan.errored && !problem) return { scope, warnings: [] }
  const { findings, diagnostics } = interpret(model, output, undefined, learned)
  reportFindings(findings)
  reportDiagnostics(diagnostics)
  process.exitCode = 2
  return { scope, warnings: [`The plan failed, so ${plan ? 'what it did not reach' : 'this'} is read from the source alone.`] }
}

function reasonLines(withheld: Withheld[], { dim }: Palette): string[] {
  const lines = withheld.slice(0, MAX_REASONS).map(({ path, reason }) => (path.length > 0 ? `${showPath(path)}: ${reason}` : reason))
  const more = withheld.length > MAX_REASONS ? [`And ${withheld.length - MAX_REASONS} more.`] : []
  return [...lines, ...more].map((line) => dim(printable(line)))
}

export async function value(expression: string, options: ValueOptions): Promise<void> {
  // A slip of the hand should not cost a plan.
  parseTyped(expression)
  const { scope, warnings } = await scopeFor(options)
  const { model, basis } = scope
  const diagnostics = sourceDiagnostics(model)
  reportDiagnostics(diagnostics)
  const evaluated = scope.evaluateTyped(expression, options.module).value
  const { json, hcl, status, withheld } = wholeValue(scope, evaluated)
  const steps = whereFrom(model, scope.evaluator(), evaluated)
  if (withheld.some((part) => part.status === 'fails')) process.exitCode = 2

  if (options.json) {
    // `JSON.stringify` would round a wide number, or quote it.
    const rest = JSON.stringify({ status, withheld, basis, steps, warnings, diagnostics }, null, process.stdout.isTTY ? 2 : undefined)
    return print(`{"format_version":${FORMAT_VERSION},"value":${json},${rest.slice(1)}\n`)
  }
  printText((palette) =>
    [
      warnings.map((warning) => `${severityLabel('warning', palette)}: ${warning}`),
      [printable(hcl)],
      reasonLines(withheld, palette),
      steps.length > 0 ? [palette.bold('Where it comes from'), ...stepLines(steps, '  ', palette)] : [],
    ]
      .filter((section) => section.length > 0)
      .map((section) => section.join('\n'))
      .join('\n\n'),
  )
}
