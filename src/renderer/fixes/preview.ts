import { createStore } from 'zustand'
import type { FixOffer } from '../../core/results/fix'
import type { Problem, Result } from '../../shared/api'
import { ask, problemOf } from '../backend'
import { latestOnly } from '../state/lifetime'

interface Preview {
  offer: FixOffer
  proven?: Result<'proveFix'>
  problem?: Problem
}

/** The fix that is being tried, or whose verdict is on show. */
export class FixPreview {
  readonly store = createStore<Preview | null>(() => null)
  readonly #nextSignal: () => AbortSignal

  constructor(lifetime: AbortSignal) {
    this.#nextSignal = latestOnly(lifetime)
  }

  async prove(offer: FixOffer): Promise<void> {
    const signal = this.#show({ offer })
    try {
      this.#show({ offer, proven: await ask('proveFix', { id: offer.id }, signal) })
    } catch (error) {
      signal.throwIfAborted()
      this.#show({ offer, problem: problemOf(error) })
    }
  }

  async close(): Promise<void> {
    const preview = this.store.getState()
    this.#show(null)
    if (preview && !preview.proven && !preview.problem) await ask('cancel', {})
  }

  async apply({ id }: FixOffer): Promise<void> {
    this.#show(null)
    await ask('applyFix', { id })
  }

  /** The signal lasts until something else is shown. */
  #show(preview: Preview | null): AbortSignal {
    this.store.setState(preview, true)
    return this.#nextSignal()
  }
}
