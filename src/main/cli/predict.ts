import { listOf } from '../../core/base/words'
import { breaksExpression, exposedOutputs, failedRules } from '../../core/predict/breakage'
import { Foresight } from '../../core/predict/foresight'
import { bareChangesOf } from '../../core/predict/outlook'
import { predictionOf } from '../../core/predict/predict'
import { staleReads } from '../../core/predict/stale-reads'
import { overriddenVariables } from '../../core/predict/variables'
import { snakeCased } from '../../core/report/json'
import { atWorst, predictionDocument, predictionText } from '../../core/report/prediction'
import { openEarlierPlan } from './earlier-plan'
import { applyGates, printJson, printText, reportDiagnostics } from './output'
import type { PlanCommandOptions } from './plan-options'
import { sourceDiagnostics } from './workspace'

const MAX_NAMED = 3

export async function predict(options: PlanCommandOptions): Promise<void> {
  const { model, basis, history } = await openEarlierPlan(options)
  const diagnostics = sourceDiagnostics(model)
  const foresight = new Foresight(model, basis, { stale: staleReads(model, basis) })
  const result = { ...predictionOf(foresight, history), diagnostics }
  if ([...result.changes, ...result.outputs].some(({ foreseen }) => !foreseen?.certain) && breaksExpression(foresight))
    result.warnings.unshift('The plan may fail: an edit breaks an expression, or leaves a YAML file that cannot be read.')
  const failed = failedRules(foresight)
  if (failed.length > 0) result.warnings.unshift(`The plan may fail: a condition of ${listOf(failed, MAX_NAMED)} would be false.`)
  const exposed = exposedOutputs(foresight)
  if (exposed.length > 0)
    result.warnings.unshift(`The plan may fail: ${listOf(exposed, MAX_NAMED)} would hold a sensitive value without being marked so.`)
  const { reference, plan } = basis
  const planned = reference && { label: reference.version.label, isExact: !reference.strays?.size }
  const outlook = { result, earlier: bareChangesOf(plan), planned, kept: overriddenVariables(basis, model, foresight.evaluator) }
  if (options.json) printJson(snakeCased(predictionDocument(outlook)))
  else printText((palette) => predictionText(outlook, palette))
  reportDiagnostics(diagnostics)
  applyGates(options.failOn, atWorst(result), () => [])
}
