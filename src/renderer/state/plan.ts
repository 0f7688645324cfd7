import { createStore, type StoreApi } from 'zustand'
import type { PlanResult } from '../../core/results/plan-result'
import type { WorkspaceState } from '../../shared/api'
import { ask } from '../backend'
import { latestOnly, watch } from './lifetime'
import type { Positions } from './positions'
import { attempt } from './shell'

/** The host's plan, fetched once for the whole screen. The old one stays until the next has arrived. */
export class CurrentPlan {
  readonly store = createStore<PlanResult | null>(() => null)
  /** Settles when the latest request for it has. */
  loaded: Promise<unknown> = Promise.resolve()
  readonly #nextSignal: () => AbortSignal

  constructor(
    private readonly workspace: StoreApi<WorkspaceState>,
    private readonly positions: Positions,
    lifetime: AbortSignal,
  ) {
    this.#nextSignal = latestOnly(lifetime)
    watch(workspace, lifetime, ({ plan }, before) => {
      if (plan?.id !== before.plan?.id) attempt(this.load())
    })
    attempt(this.load())
  }

  load(): Promise<void> {
    const fetching = this.#fetch()
    this.loaded = fetching.catch(() => undefined)
    return fetching
  }

  async #fetch(): Promise<void> {
    const signal = this.#nextSignal()
    const plan = this.workspace.getState().plan ? await ask('plan', {}, signal) : null
    if (plan) this.positions.adopt(plan, await ask('plannedTexts', {}, signal))
    this.store.setState(plan, true)
  }
}
