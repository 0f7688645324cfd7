import type { StoreApi } from 'zustand'

// Whatever waits for an answer holds an AbortSignal, and `ask` throws rather than return an answer whose signal has been aborted.

/** Whether work ended only because nobody wants its answer any more. */
export const isStale = (error: unknown): boolean => error instanceof DOMException && error.name === 'AbortError'

/** For a question that is asked again and again. Each call gives a new signal, and aborts the one before. */
export function latestOnly(lifetime: AbortSignal): () => AbortSignal {
  let latest: AbortController | undefined
  return () => {
    latest?.abort()
    latest = new AbortController()
    return AbortSignal.any([lifetime, latest.signal])
  }
}

export function whenEnded(lifetime: AbortSignal, cleanUp: () => void): void {
  if (lifetime.aborted) cleanUp()
  else lifetime.addEventListener('abort', cleanUp, { once: true })
}

export function watch<State>(store: StoreApi<State>, lifetime: AbortSignal, listener: (state: State, before: State) => void): void {
  whenEnded(lifetime, store.subscribe(listener))
}
