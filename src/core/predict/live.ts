import { once } from '../base/collections'
import type { History } from '../edits/history'
import type { RootModel } from '../model/root-model'
import type { PlanResult } from '../results/plan-result'
import type { Basis } from './basis'
import { breaksExpression } from './breakage'
import { Foresight } from './foresight'
import { outlookOf, type Outlook } from './outlook'
import { isUnfinished, predictionOf } from './predict'
import { Shares, type Share } from './shares'

/** An outlook with its slower parts, each worked out when first asked for. */
export interface LiveOutlook extends Outlook {
  shares: () => Share[]
  explain: () => PlanResult
}

/** Of a text that parses, but cannot be evaluated. */
const BROKEN = Symbol('broken')
type Attempt = LiveOutlook | typeof BROKEN | undefined

/** Follows the typing from one real plan to the next. Nothing is worked out until it is asked for. */
export class Predictor {
  readonly basis: () => Basis
  readonly #shares: () => Shares
  readonly #history: () => History | undefined
  readonly #checkpoint: () => void
  #earlier: Foresight | undefined
  #latest: { model: RootModel; attempt: () => Attempt } | undefined
  #lastGood: LiveOutlook | undefined
  #isUnfinished = false

  /** The slower parts call `checkpoint` often. It may throw to abandon them, and they begin again when next asked for. */
  constructor(basis: () => Basis, history: () => History | undefined, checkpoint: () => void = () => undefined) {
    this.basis = once(basis)
    this.#shares = once(() => new Shares(this.basis(), checkpoint))
    this.#history = history
    this.#checkpoint = checkpoint
  }

  /** Takes each new text, or `undefined` for one that has a real plan. */
  follow(model: RootModel | undefined): void {
    this.#isUnfinished = model !== undefined && isUnfinished(model)
    if (!this.#isUnfinished) this.#latest = model && { model, attempt: once(() => this.#foresee(model)) }
    if (!model) this.#lastGood = undefined
  }

  /** The text is half typed, so the current outlook is of the last text that was whole. */
  get isKept(): boolean {
    return this.#isUnfinished || this.#latest?.attempt() === BROKEN
  }

  /** `undefined` when nothing differs from what was planned. */
  current(): LiveOutlook | undefined {
    const attempt = this.#latest?.attempt()
    if (attempt !== BROKEN) this.#lastGood = attempt
    return this.#lastGood
  }

  /** The same for a text that need not be the one on screen. */
  of(model: RootModel): Outlook | undefined {
    const attempt = model === this.#latest?.model ? this.#latest.attempt() : isUnfinished(model) ? undefined : this.#foresee(model)
    return attempt === BROKEN ? undefined : attempt
  }

  #foresee(model: RootModel): Attempt {
    const foresight = new Foresight(model, this.basis(), {}, this.#earlier)
    this.#earlier = foresight
    const outlook = outlookOf(foresight)
    if (outlook.fresh.length + outlook.spared.length + foresight.occupied.length === 0) return undefined
    // What a failing expression reaches is in doubt, so a prediction that is all certain need not be searched.
    if (outlook.fresh.some(({ foreseen }) => !foreseen?.certain) && breaksExpression(foresight)) return BROKEN
    return {
      ...outlook,
      shares: once(() => this.#shares().of(foresight, outlook)),
      explain: once(() => predictionOf(foresight, this.#history(), undefined, this.#checkpoint)),
    }
  }
}
