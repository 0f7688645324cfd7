import { Foresight } from '../../core/predict/foresight'
import { bareChangesOf } from '../../core/predict/outlook'
import { predictionOf } from '../../core/predict/predict'
import { snakeCased } from '../../core/report/json'
import { atWorst, predictionDocument, predictionText } from '../../core/report/prediction'
import { openEarlierPlan } from './earlier-plan'
import { applyGates, printJson, printText, reportDiagnostics } from './output'
import type { PlanCommandOptions } from './plan-options'
import { sourceDiagnostics } from './workspace'

export async function predict(options: PlanCommandOptions): Promise<void> {
  const { model, basis, history } = await openEarlierPlan(options)
  const diagnostics = sourceDiagnostics(model)
  const result = { ...predictionOf(new Foresight(model, basis), history), diagnostics }
  const { reference, plan } = basis
  const planned = reference && { label: reference.version.label, isExact: !reference.strays?.size }
  const outlook = { result, earlier: bareChangesOf(plan), planned }
  if (options.json) printJson(snakeCased(predictionDocument(outlook)))
  else printText((palette) => predictionText(outlook, palette))
  reportDiagnostics(diagnostics)
  applyGates(options.failOn, atWorst(result), () => [])
}
