import { createStore, type StoreApi } from 'zustand'
import type { PlanResult } from '../../core/results/plan-result'
import type { Prediction } from '../../core/results/prediction'
import type { WorkspaceState } from '../../shared/api'
import { ask } from '../backend'
import { familiarFrom, NONE_FAMILIAR, type Familiar } from '../causes/familiar'
import type { Documents } from '../editor/documents'
import { isStale, latestOnly, watch } from './lifetime'
import type { CurrentPlan } from './plan'
import type { Positions } from './positions'
import { attempt } from './shell'

export interface PredictionState {
  /** `null` while the text on screen would do just what the last plan does. */
  prediction: Prediction | null
  /** The user has gone back to the last plan, until the next edit. */
  prefersPlan: boolean
  /** What the lists, the graph and the details tell of: the prediction's result, or else the plan. */
  shown: PlanResult | null
  /** Outlasts the prediction for one plan, so that the causes keep their places when that arrives. */
  familiar: Familiar
}

export const isPredicting = ({ prediction, prefersPlan }: Pick<PredictionState, 'prediction' | 'prefersPlan'>): boolean =>
  prediction !== null && !prefersPlan

/** What stops the analysis is already reported by the graph and the banners. */
export const orNone = <Answer>(answer: Promise<Answer>): Promise<Answer | null> =>
  answer.catch((error: unknown) => (isStale(error) ? Promise.reject(error) : null))

/** What the text on screen would do. The old prediction stays until the next, or the plan that ends it, has arrived. */
export class CurrentPrediction {
  readonly store = createStore<PredictionState>(() => ({ prediction: null, prefersPlan: false, shown: null, familiar: NONE_FAMILIAR }))
  readonly #nextSignal: () => AbortSignal

  constructor(
    private readonly workspace: StoreApi<WorkspaceState>,
    private readonly plan: CurrentPlan,
    private readonly documents: Documents,
    private readonly positions: Positions,
    lifetime: AbortSignal,
  ) {
    this.#nextSignal = latestOnly(lifetime)
    watch(plan.store, lifetime, () => this.#change(this.store.getState().prediction ? {} : { familiar: NONE_FAMILIAR }))
    watch(workspace, lifetime, (now, before) => {
      if (now.revision !== before.revision || now.plan?.id !== before.plan?.id) attempt(this.#load())
    })
    attempt(this.#load())
  }

  get shown(): PlanResult | null {
    return this.store.getState().shown
  }

  preferPlan(prefersPlan: boolean): void {
    this.#change({ prefersPlan: prefersPlan && this.store.getState().prediction !== null })
  }

  async #load(): Promise<void> {
    const signal = this.#nextSignal()
    const { plan, overview } = this.workspace.getState()
    // The quick question comes first, so that the editor's marks are not queued behind the chains.
    const forecast = plan && overview && (await orNone(ask('forecast', {}, signal)))
    const { prediction } = this.store.getState()
    // The ranges of a kept prediction were counted in an earlier text, which only the one on show remembers.
    if (forecast?.isKept && prediction) return this.#change({ prediction: { ...prediction, isKept: true } })
    const next = forecast ? await orNone(ask('prediction', {}, signal)) : null
    const texts = this.documents.textsOnHost()
    await this.plan.loaded
    signal.throwIfAborted()
    if (next) this.positions.adopt(next.result, texts)
    this.#change({ prediction: next, prefersPlan: false, ...(next && { familiar: familiarFrom(this.plan.store.getState()) }) })
  }

  #change(changes: Partial<PredictionState>): void {
    const state = { ...this.store.getState(), ...changes }
    this.store.setState({ ...state, shown: (isPredicting(state) && state.prediction?.result) || this.plan.store.getState() })
  }
}
