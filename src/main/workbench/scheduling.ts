import { setTimeout as sleep } from 'node:timers/promises'

/** Runs tasks one after another, in the order given. A failure reaches only its own caller. */
export class Sequence {
  private last: Promise<unknown> = Promise.resolve()

  add<Value>(task: () => Value | Promise<Value>): Promise<Value> {
    const result = this.last.then(task)
    this.last = result.catch(() => undefined)
    return result
  }

  async drained(): Promise<void> {
    await this.last
  }
}

/** However often the result is called while `task` runs, the task runs just once more, and every caller waits for that. */
export function coalesced(task: () => Promise<void>): () => Promise<void> {
  const sequence = new Sequence()
  let waiting: Promise<void> | undefined
  return () =>
    (waiting ??= sequence.add(() => {
      waiting = undefined
      return task()
    }))
}

/** One job at a time. A new job cancels the one before, and starts once that has cleaned up. */
export class RunQueue {
  private readonly sequence = new Sequence()
  private controller: AbortController | undefined

  /** The job deals with its own failures. It is skipped when replaced or cancelled within `delay`. */
  replace(job: (signal: AbortSignal) => Promise<void>, delay: number): Promise<void> {
    this.controller?.abort()
    this.controller = new AbortController()
    const { signal } = this.controller
    const run = async (): Promise<void> => {
      await sleep(delay, undefined, { signal })
      await job(signal)
    }
    return this.sequence.add(run).catch(() => undefined)
  }

  async cancel(): Promise<void> {
    this.controller?.abort()
    await this.sequence.drained()
  }
}
