import { RootModel } from '../../src/core/model/root-model'
import { readPlan } from '../../src/core/plan/read'
import { Basis } from '../../src/core/predict/basis'
import { Foresight } from '../../src/core/predict/foresight'
import { predictionOf } from '../../src/core/predict/predict'
import type { Lessons } from '../../src/core/results/lessons'
import { memorySource } from './model'

type Texts = Record<string, string>

const modelOf = (files: Texts) => new RootModel(memorySource(files), { root: '.', flavour: 'terraform', workspace: 'default' })

/** Predicts `now` from a plan. `planned` are the files that it was made from, where they are at hand. */
export function predicted(now: Texts, planJson: string, planned?: Texts, lessons?: Lessons) {
  const [model, plan] = [modelOf(now), readPlan(planJson, 'terraform')]
  model.learn(plan)
  const former = planned && modelOf(planned)
  const reference = former && { model: former, version: { label: 'the last plan', source: former.source, records: () => true } }
  return predictionOf(new Foresight(model, new Basis(plan, model, reference, lessons)))
}

/** Such as `replace terraform_data.a`, with a question mark where it is only possible. */
export const foreseenIn = ({ changes }: ReturnType<typeof predicted>) =>
  changes
    .map(
      ({ action, address, foreseen }) => `${action}${foreseen?.mayReplace ? ' or replace' : ''}${foreseen?.certain ? '' : '?'} ${address}`,
    )
    .sort()

export const plannedIn = (planJson: string) =>
  readPlan(planJson, 'terraform')
    .changes.flatMap(({ action, address }) => (action === 'no-op' ? [] : `${action} ${address}`))
    .sort()
