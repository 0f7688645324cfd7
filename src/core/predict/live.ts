import { countActions } from '../base/actions'
import { once } from '../base/collections'
import type { History } from '../edits/history'
import type { RootModel } from '../model/root-model'
import type { Plan } from '../plan/types'
import { changeIdOf } from '../results/identity'
import type { BareChange, PlanResult } from '../results/plan-result'
import type { Forecast } from '../results/prediction'
import type { Basis } from './basis'
import { foreseenPlan } from './foreseen-plan'
import { Foresight } from './foresight'
import { isUnfinished, predictionOf } from './predict'

export interface BareChanges {
  changes: BareChange[]
  outputs: BareChange[]
}

/** What one text would do. */
export interface Outlook extends BareChanges {
  model: RootModel
  forecast: Forecast
  /** The slow part, which is worked out when first asked for. */
  explain: () => PlanResult
}

function bareChangesOf({ changes, outputs }: Plan): BareChanges {
  return {
    changes: changes.flatMap(({ address, block, action, deposed, foreseen }) => {
      const shown = foreseen?.isAskedAnew ? 'read' : action
      return shown === 'no-op' ? [] : { address, block, action: shown, deposed, foreseen }
    }),
    outputs: [...outputs].flatMap(([name, { action, foreseen }]) =>
      action === 'no-op' ? [] : { address: `output.${name}`, block: `output.${name}`, action, foreseen },
    ),
  }
}

/** Follows the typing from one real plan to the next. Nothing is worked out until it is asked for. */
export class Predictor {
  readonly basis: () => Basis
  readonly #history: (() => History) | undefined
  readonly #planned: () => BareChanges
  #latest: (() => Outlook | undefined) | undefined
  #isKept = false

  constructor(basis: () => Basis, history?: () => History) {
    this.basis = once(basis)
    this.#history = history
    this.#planned = once(() => bareChangesOf(this.basis().plan))
  }

  /** Takes each new text, or `undefined` for the very files that were planned. Half-typed text keeps the outlook before it. */
  follow(model: RootModel | undefined): void {
    this.#isKept = model !== undefined && isUnfinished(model)
    if (!this.#isKept) this.#latest = model && once(() => this.outlookOf(model))
  }

  /** `undefined` when nothing differs from what was planned. */
  current(): Outlook | undefined {
    const outlook = this.#latest?.()
    if (outlook) outlook.forecast.isKept = this.#isKept
    return outlook
  }

  outlookOf(model: RootModel): Outlook | undefined {
    const foresight = new Foresight(model, this.basis())
    const { changes, outputs } = bareChangesOf(foreseenPlan(foresight))
    const planned = this.#planned()
    const remaining = new Set([...changes, ...outputs].map(changeIdOf))
    const spared = [...planned.changes, ...planned.outputs].filter((change) => !remaining.has(changeIdOf(change)))
    const isNew = ({ foreseen }: BareChange): boolean => !foreseen?.isPlanned
    const [fresh, freshOutputs] = [changes.filter(isNew), outputs.filter(isNew)]
    if (fresh.length + freshOutputs.length + spared.length === 0) return undefined
    const forecast = {
      certain: countActions(fresh.filter(({ foreseen }) => foreseen?.certain)),
      possible: countActions(fresh.filter(({ foreseen }) => !foreseen?.certain)),
      outputs: freshOutputs.length,
      spared,
      isKept: false,
    }
    return { model, changes, outputs, forecast, explain: once(() => predictionOf(foresight, this.#history?.())) }
  }
}
