import { once } from '../base/collections'
import type { History } from '../edits/history'
import type { RootModel } from '../model/root-model'
import type { PlanResult } from '../results/plan-result'
import type { Basis } from './basis'
import { Foresight } from './foresight'
import { outlookOf, type Outlook } from './outlook'
import { isUnfinished, predictionOf } from './predict'
import { Shares, type Share } from './shares'

/** An outlook with its slower parts, each worked out when first asked for. */
export interface LiveOutlook extends Outlook {
  shares: () => Share[]
  explain: () => PlanResult
}

/** Follows the typing from one real plan to the next. Nothing is worked out until it is asked for. */
export class Predictor {
  /** The text is half typed, so the current outlook is of the last text that was whole. */
  isKept = false
  readonly basis: () => Basis
  readonly #shares: () => Shares
  readonly #history: () => History | undefined
  readonly #checkpoint: () => void
  #earlier: Foresight | undefined
  #latest: { model: RootModel; outlook: () => LiveOutlook | undefined } | undefined

  /** The slower parts call `checkpoint` often. It may throw to abandon them, and they begin again when next asked for. */
  constructor(basis: () => Basis, history: () => History | undefined, checkpoint: () => void = () => undefined) {
    this.basis = once(basis)
    this.#shares = once(() => new Shares(this.basis(), checkpoint))
    this.#history = history
    this.#checkpoint = checkpoint
  }

  /** Takes each new text, or `undefined` for one that has a real plan. */
  follow(model: RootModel | undefined): void {
    this.isKept = model !== undefined && isUnfinished(model)
    if (!this.isKept) this.#latest = model && { model, outlook: once(() => this.#foresee(model)) }
  }

  /** `undefined` when nothing differs from what was planned. */
  current(): LiveOutlook | undefined {
    return this.#latest?.outlook()
  }

  /** The same for a text that need not be the one on screen. */
  of(model: RootModel): Outlook | undefined {
    return model === this.#latest?.model ? this.current() : isUnfinished(model) ? undefined : this.#foresee(model)
  }

  #foresee(model: RootModel): LiveOutlook | undefined {
    const foresight = new Foresight(model, this.basis(), {}, this.#earlier)
    this.#earlier = foresight
    const outlook = outlookOf(foresight)
    if (outlook.fresh.length + outlook.spared.length === 0) return undefined
    return {
      ...outlook,
      shares: once(() => this.#shares().of(foresight, outlook)),
      explain: once(() => predictionOf(foresight, this.#history(), undefined, this.#checkpoint)),
    }
  }
}
