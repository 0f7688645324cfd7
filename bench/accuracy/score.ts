import { readPlan } from '../../src/core/plan/read'
import type { InstanceChange } from '../../src/core/plan/types'
import { lessonsOf } from '../../src/core/predict/lessons'
import { mergedLessons, type Lessons } from '../../src/core/results/lessons'
import type { PlanResult } from '../../src/core/results/plan-result'
import { modelOf } from '../../test/support/model'
import { predicted } from '../../test/support/prediction'
import type { Texts } from './record.ts'

export interface Trial {
  name: string
  texts: Texts
  planJson: string
}

/** How one prediction stands against the real plan. The lists hold addresses. */
export interface Score {
  name: string
  planned: number
  listed: number
  certain: number
  /** Certain changes that leave open whether they update or replace. */
  open: number
  wrong: string[]
  /** Planned, and either not listed or listed with another action. */
  missed: string[]
  /** Listed, and either not planned or planned with another action. */
  needless: string[]
}

type Listed = PlanResult['changes'][number]

const holds = ({ action, foreseen }: Listed, real: InstanceChange | undefined): boolean =>
  real?.action === action || (real?.action === 'replace' && foreseen?.mayReplace === true)

function scoreOf(name: string, { changes }: PlanResult, planJson: string): Score {
  const pending = readPlan(planJson, 'terraform').changes.filter(({ action }) => action !== 'no-op')
  const real = new Map(pending.map((change) => [change.address, change]))
  // A plan shows no change for a data source that it reads at once.
  const listed = changes.filter(({ foreseen }) => !foreseen?.isAskedAnew)
  const certain = listed.filter(({ foreseen }) => foreseen?.certain)
  const foreseen = new Set(listed.flatMap((change) => (holds(change, real.get(change.address)) ? change.address : [])))
  return {
    name,
    planned: real.size,
    listed: listed.length,
    certain: certain.length,
    open: certain.filter(({ foreseen }) => foreseen?.mayReplace).length,
    wrong: certain.flatMap(({ address }) => (foreseen.has(address) ? [] : address)),
    missed: [...real.keys()].filter((address) => !foreseen.has(address)),
    needless: listed.flatMap(({ address }) => (foreseen.has(address) ? [] : address)),
  }
}

/** Predicts each trial from the plan of the unedited files. With `learns`, each has the lessons of the real plans before it. */
export function scoresOf(unedited: Trial, trials: Trial[], learns: boolean): Score[] {
  let lessons: Lessons = {}
  return trials.map(({ name, texts, planJson }) => {
    const score = scoreOf(name, predicted(texts, unedited.planJson, unedited.texts, lessons), planJson)
    if (learns) lessons = mergedLessons(lessons, lessonsOf(modelOf(texts), readPlan(planJson, 'terraform')))
    return score
  })
}
