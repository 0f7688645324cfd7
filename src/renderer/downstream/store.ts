import { createStore } from 'zustand'
import type { Downstream } from '../../core/results/downstream'
import type { PlanResult } from '../../core/results/plan-result'
import type { Problem } from '../../shared/api'
import { ask, problemOf } from '../backend'
import { latestOnly } from '../state/lifetime'

interface Asked {
  /** It holds only for this plan. */
  plan: PlanResult
  answer?: Downstream
  problem?: Problem
}

/** What the root's readers would plan, once the user has asked. */
export class Readers {
  readonly store = createStore<Asked | null>(() => null)
  readonly #nextSignal: () => AbortSignal

  constructor(lifetime: AbortSignal) {
    this.#nextSignal = latestOnly(lifetime)
  }

  async foresee(plan: PlanResult): Promise<void> {
    const signal = this.#nextSignal()
    this.store.setState({ plan }, true)
    try {
      this.store.setState({ plan, answer: await ask('downstream', {}, signal) }, true)
    } catch (error) {
      signal.throwIfAborted()
      const problem = problemOf(error)
      this.store.setState(problem.code === 'cancelled' ? null : { plan, problem }, true)
    }
  }

  cancel(): void {
    this.#nextSignal()
    this.store.setState(null, true)
  }
}
