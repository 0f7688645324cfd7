import { createStore } from 'zustand'
import type { Refactoring, RefactoringProof } from '../../core/results/refactoring'
import type { Problem } from '../../shared/api'
import { ask, problemOf } from '../backend'
import type { Documents } from '../editor/documents'
import { latestOnly } from '../state/lifetime'

interface Shown {
  refactoring: Refactoring
  proof?: RefactoringProof
  /** Why there is no proof. */
  problem?: Problem
}

/** The refactoring on show. Its diffs appear at once, and its proof when Terraform has planned. */
export class RefactoringPreview {
  readonly store = createStore<Shown | null>(() => null)
  readonly #documents: Documents
  readonly #nextSignal: () => AbortSignal

  constructor(documents: Documents, lifetime: AbortSignal) {
    this.#documents = documents
    this.#nextSignal = latestOnly(lifetime)
  }

  async open(refactoring: Refactoring): Promise<void> {
    const signal = this.#show({ refactoring })
    try {
      this.#show({ refactoring, proof: await ask('proveRefactoring', { edits: refactoring.edits }, signal) })
    } catch (error) {
      signal.throwIfAborted()
      this.#show({ refactoring, problem: problemOf(error) })
    }
  }

  async trustAndProve(refactoring: Refactoring): Promise<void> {
    await ask('setTrust', { trusted: true })
    await this.open(refactoring)
  }

  close(): void {
    this.#show(null)
  }

  async apply({ refactoring: { title, edits }, proof }: Shown): Promise<void> {
    this.close()
    if (!(await this.#documents.saveAll(edits.map(({ path }) => path)))) return
    await ask('applyRefactoring', { title, edits })
    if (proof?.needsInit) await ask('runInit', {})
  }

  /** The signal lasts until something else is shown, and its end stops the trial. */
  #show(shown: Shown | null): AbortSignal {
    this.store.setState(shown, true)
    return this.#nextSignal()
  }
}
