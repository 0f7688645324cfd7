import { learnOutput } from '../../core/api/interpret'
import { UserError } from '../../core/base/errors'
import { Basis } from '../../core/predict/basis'
import { Foresight } from '../../core/predict/foresight'
import { isUnfinished, predictionOf } from '../../core/predict/predict'
import { referenceIn } from '../../core/predict/reference'
import { snakeCased } from '../../core/report/json'
import { planDocument } from '../../core/report/plan-json'
import { planText } from '../../core/report/plan-text'
import { openHistory } from './history'
import { printJson, printText, reportDiagnostics } from './output'
import type { PlanCommandOptions } from './plan-options'
import { inputsOf, planOutput } from './planned'
import { openRoot, sourceDiagnostics } from './workspace'

export async function predict(options: PlanCommandOptions): Promise<void> {
  const inputs = inputsOf(options)
  const historyOf = await openHistory(options)
  const { output } = await planOutput(options, inputs)
  const model = openRoot(options, { inputs })
  const { plan } = learnOutput(model, output)
  reportDiagnostics(sourceDiagnostics(model))
  if (!plan || isUnfinished(model)) throw new UserError('These files would not plan.', 'Run whyform check --static to see why.')
  const history = historyOf(model)
  const prediction = predictionOf(new Foresight(model, new Basis(plan, model, referenceIn(history, model, plan))), history)
  if (options.json) printJson(snakeCased(planDocument(prediction)))
  else printText((palette) => planText(prediction, undefined, palette))
}
