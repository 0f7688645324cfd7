import module from 'node:module'
import path from 'node:path'
import { Worker } from 'node:worker_threads'
import type { Reply } from '../../../shared/api'
import { messageOf, ProblemError } from '../../problem'
import { Sequence } from '../scheduling'
import type { PlanService } from './plan-service'
import type { QueryService } from './query-service'
import type { SchemaService } from './schema-service'

export interface Services {
  queries: QueryService
  plans: PlanService
  schemas: SchemaService
}

export interface Call {
  method: PropertyKey
  args: unknown[]
}

type Args<Method> = Method extends (...args: infer List) => unknown ? List : never
type Returned<Method> = Method extends (...args: never[]) => infer Value ? Awaited<Value> : never

/** Left alone, V8 would let short-lived objects take 192 MB a thread in a window that stays open. */
const YOUNG_HEAP_MEGABYTES = { queries: 48, plans: 12, schemas: 12 }
/** What a service throws to let the calls behind it go first. */
export const YIELDED = { code: 'yielded', title: 'Other questions came first', advice: 'Try again.' }
const CLOSED = { code: 'closed', title: 'That root module is no longer open', advice: 'Try again.' }

/**
 * Calls a service on its own thread, which starts at the first call. Calls wait their turn on this side, where they can still be
 * cancelled. When the thread dies, another takes over and is asked once more.
 */
export class ServiceThread<Role extends keyof Services> {
  /** How many calls are waiting or running, apart from patient ones. The service can read it in mid-call. */
  readonly urgent = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT))
  private worker: Worker | undefined
  /** Ends the call in progress. A string is the reason that its thread died. */
  private settle: ((outcome: Reply<unknown> | string) => void) | undefined
  private readonly turns = new Sequence()
  private readonly replay = new Map<PropertyKey, Call>()
  private closed = false
  private readonly workerPath: string
  private readonly role: Role
  private readonly stateful: PropertyKey[]

  /** Replaying the latest call of each `stateful` method brings a new thread to where the last one was. */
  constructor(workerPath: string, role: Role, stateful: (keyof Services[Role])[] = []) {
    this.workerPath = workerPath
    this.role = role
    this.stateful = stateful
  }

  call<Name extends keyof Services[Role]>(method: Name, ...args: Args<Services[Role][Name]>): Promise<Returned<Services[Role][Name]>> {
    return this.callUnless(undefined, method, ...args)
  }

  /** The call is dropped if `signal` is aborted before its turn. */
  async callUnless<Name extends keyof Services[Role]>(
    signal: AbortSignal | undefined,
    method: Name,
    ...args: Args<Services[Role][Name]>
  ): Promise<Returned<Services[Role][Name]>> {
    Atomics.add(this.urgent, 0, 1)
    try {
      return (await this.enqueue(signal, { method, args })) as Returned<Services[Role][Name]>
    } finally {
      Atomics.sub(this.urgent, 0, 1)
    }
  }

  /** For a slow call, which the service may give up with `YIELDED` while `urgent` is above zero. It then goes to the back. */
  async callPatiently<Name extends keyof Services[Role]>(
    signal: AbortSignal | undefined,
    method: Name,
    ...args: Args<Services[Role][Name]>
  ): Promise<Returned<Services[Role][Name]>> {
    for (;;) {
      try {
        return (await this.enqueue(signal, { method, args })) as Returned<Services[Role][Name]>
      } catch (error) {
        if (!(error instanceof ProblemError) || error.problem.code !== YIELDED.code) throw error
      }
    }
  }

  private enqueue(signal: AbortSignal | undefined, call: Call): Promise<unknown> {
    const { method } = call
    return this.turns.add(async () => {
      signal?.throwIfAborted()
      let outcome = await this.attempt(call)
      if (typeof outcome === 'string') outcome = await this.attempt(call)
      if (typeof outcome === 'string') {
        const advice = 'Your edits are safe. It starts again at the next edit or save.'
        throw new ProblemError({ code: 'analysis-stopped', title: `The analysis stopped: ${outcome}`, advice })
      }
      if (!outcome.ok) throw new ProblemError(outcome.problem)
      if (this.stateful.includes(method)) this.replay.set(method, call)
      return outcome.value
    })
  }

  async close(): Promise<void> {
    this.closed = true
    this.settle?.({ ok: false, problem: CLOSED })
    await this.worker?.terminate()
  }

  private async attempt(call: Call): Promise<Reply<unknown> | string> {
    for (const earlier of this.worker ? [] : this.replay.values()) {
      const outcome = await this.send(earlier)
      if (typeof outcome === 'string') return outcome
    }
    return this.send(call)
  }

  private send(call: Call): Promise<Reply<unknown> | string> {
    if (this.closed) throw new ProblemError(CLOSED)
    return new Promise((settle) => {
      this.settle = settle
      this.worker ??= this.start()
      this.worker.postMessage(call)
    })
  }

  private start(): Worker {
    const resourceLimits = { maxYoungGenerationSizeMb: YOUNG_HEAP_MEGABYTES[this.role] }
    // A thread does not inherit the compile cache. Each role runs other functions, so each has its own.
    const cache = module.getCompileCacheDir?.()
    const env = { ...process.env, ...(cache && { NODE_COMPILE_CACHE: path.join(cache, this.role) }) }
    const worker = new Worker(this.workerPath, { workerData: this.role, resourceLimits, env })
    let reason = 'its thread ended'
    worker.on('message', (reply: Reply<unknown>) => this.settle?.(reply))
    worker.on('error', (error) => (reason = messageOf(error)))
    worker.on('exit', () => {
      this.worker = undefined
      this.settle?.(reason)
    })
    return worker
  }
}
