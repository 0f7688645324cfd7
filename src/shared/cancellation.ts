import type { Problem, Reply } from './api'

export const CANCELLED: Problem = { code: 'cancelled', title: 'The request was cancelled', advice: 'Try again.' }

/** Sends a request, and fails it as soon as `signal` is aborted. `withdraw` then tells the host to stop working on it. */
export function cancellable<Value>(
  signal: AbortSignal | undefined,
  send: () => Promise<Reply<Value>>,
  withdraw: () => void,
): Promise<Reply<Value>> {
  if (signal?.aborted) return Promise.resolve({ ok: false, problem: CANCELLED })
  return new Promise((resolve, reject) => {
    const abort = (): void => {
      resolve({ ok: false, problem: CANCELLED })
      withdraw()
    }
    signal?.addEventListener('abort', abort)
    void send()
      .finally(() => signal?.removeEventListener('abort', abort))
      .then(resolve, reject)
  })
}
