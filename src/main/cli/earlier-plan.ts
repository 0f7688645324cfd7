import { learnOutput } from '../../core/api/interpret'
import { UserError } from '../../core/base/errors'
import type { Diagnostic } from '../../core/base/range'
import type { History } from '../../core/edits/history'
import { rangeOf } from '../../core/hcl/source'
import type { RootModel } from '../../core/model/root-model'
import { Basis } from '../../core/predict/basis'
import { isUnfinished } from '../../core/predict/predict'
import { referenceAround, referenceIn } from '../../core/predict/reference'
import { dataHome, storeIn } from '../paths'
import { readLessons } from '../store/lessons'
import { openHistory } from './history'
import { openRoot } from './open-root'
import { reportDiagnostics } from './output'
import type { PlanCommandOptions } from './plan-options'
import { inputsOf, planOutput } from './planned'

function refuseUnfinished(model: RootModel): void {
  if (!isUnfinished(model)) return
  const undeclared = model.graph.unresolved.map(({ span }): Diagnostic => ({
    severity: 'error',
    summary: `${model.secrets.maskSpan(span)} is not declared`,
    detail: '',
    range: rangeOf(span),
  }))
  reportDiagnostics([...model.diagnostics, ...undeclared])
  throw new UserError('These files would not plan, so there is nothing to predict.', 'Correct the errors above, then try again.')
}

/** Today's files, and the plan that `--plan` names with the files that it was made from. */
export async function openEarlierPlan(options: PlanCommandOptions): Promise<{ model: RootModel; basis: Basis; history: History }> {
  const inputs = inputsOf(options)
  const historyOf = await openHistory(options)
  const { model: opened, output, isArchived } = await planOutput(options, inputs)
  const { flavour, workspace } = opened.options
  const model = isArchived ? openRoot(options, { inputs, flavour, workspace }) : opened
  if (isArchived) model.expectSecrets(opened.knownSecrets.remote ?? [])
  const { plan } = learnOutput(model, output)
  if (!plan) throw new UserError('There is no plan to start from.', 'Name one with --plan FILE.')
  refuseUnfinished(model)
  const history = historyOf(model)
  const reference = isArchived ? referenceAround(opened, history, model, plan) : referenceIn(history, model, plan)
  if (reference) {
    // What the planned files hid stays hidden, though an edit has since removed it or its mark.
    reference.model.learn(plan)
    for (const text of reference.model.secrets.texts()) model.secrets.addText(text)
  }
  return { model, basis: new Basis(plan, model, reference, readLessons(storeIn(dataHome()))), history }
}
