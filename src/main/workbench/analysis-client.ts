import { Worker } from 'node:worker_threads'
import type { Reply } from '../../shared/api'
import { messageOf, ProblemError } from '../problem'
import type { Analyst } from './analyst'

type Method = keyof Analyst

export interface Call {
  id: number
  method: Method
  args: unknown[]
}

export interface Answer {
  id: number
  reply: Reply<unknown>
}

interface Pending {
  call: Call
  retried: boolean
  settle: (reply: Reply<unknown>) => void
}

/** Left alone, V8 would let short-lived objects take four times this in a window that stays open. */
const YOUNG_HEAP_MEGABYTES = 48
const CLOSED = { code: 'closed', title: 'That root module is no longer open', advice: 'Try again.' }
/** Replaying the latest of each brings a new thread to where the last one was. */
const STATEFUL: ReadonlySet<Method> = new Set(['load', 'relearnSecrets', 'setPlan'])

/** Calls an `Analyst` on its own thread. When the thread dies, another takes over and is asked once more. */
export class AnalysisClient {
  private worker: Worker | undefined
  private readonly pending = new Map<number, Pending>()
  private readonly replay = new Map<Method, Call>()
  private nextId = 0
  private closed = false
  private readonly workerPath: string

  constructor(workerPath: string) {
    this.workerPath = workerPath
  }

  async call<Name extends Method>(method: Name, ...args: Parameters<Analyst[Name]>): Promise<ReturnType<Analyst[Name]>> {
    if (this.closed) throw new ProblemError(CLOSED)
    const call = { id: this.nextId++, method, args }
    const reply = await new Promise<Reply<unknown>>((settle) => this.send({ call, settle, retried: false }))
    if (!reply.ok) throw new ProblemError(reply.problem)
    if (STATEFUL.has(method)) this.replay.set(method, call)
    return reply.value as ReturnType<Analyst[Name]>
  }

  async close(): Promise<void> {
    this.closed = true
    for (const { settle } of this.takePending()) settle({ ok: false, problem: CLOSED })
    await this.worker?.terminate()
  }

  private send(pending: Pending): void {
    this.worker ??= this.start()
    this.pending.set(pending.call.id, pending)
    this.worker.postMessage(pending.call)
  }

  private start(): Worker {
    const worker = new Worker(this.workerPath, { resourceLimits: { maxYoungGenerationSizeMb: YOUNG_HEAP_MEGABYTES } })
    let reason = 'its thread ended'
    worker.on('message', ({ id, reply }: Answer) => {
      this.pending.get(id)?.settle(reply)
      this.pending.delete(id)
    })
    worker.on('error', (error) => (reason = messageOf(error)))
    worker.on('exit', () => this.recover(reason))
    for (const call of this.replay.values()) worker.postMessage(call)
    return worker
  }

  private recover(reason: string): void {
    this.worker = undefined
    const problem = {
      code: 'analysis-stopped',
      title: `The analysis stopped: ${reason}`,
      advice: 'Your edits are safe. It starts again at the next edit or save.',
    }
    for (const pending of this.takePending()) {
      if (pending.retried) pending.settle({ ok: false, problem })
      else this.send({ ...pending, retried: true })
    }
  }

  private takePending(): Pending[] {
    const taken = [...this.pending.values()]
    this.pending.clear()
    return taken
  }
}
