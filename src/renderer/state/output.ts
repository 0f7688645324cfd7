import { createStore } from 'zustand'
import { ask, backend } from '../backend'
import { whenEnded } from './lifetime'

const LINES_KEPT = 5000

/** Terraform's messages from the root's current or last run. */
export class TerraformOutput {
  readonly store = createStore<string[]>(() => [])

  constructor(private readonly signal: AbortSignal) {
    const stop = backend.on('output', ({ lines, reset }) =>
      this.store.setState((kept) => [...(reset ? [] : kept), ...lines].slice(-LINES_KEPT), true),
    )
    whenEnded(signal, stop)
  }

  async load(): Promise<void> {
    this.store.setState(await ask('output', {}, this.signal), true)
  }
}
