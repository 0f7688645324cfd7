import path from 'node:path'
import type { Activity, Problem } from '../../shared/api'
import { problemOf } from '../problem'
import * as terraform from '../terraform/runner'
import type { Context } from './context'
import { OutputLog } from './output-log'
import type { RootState } from './root-state'
import { RunQueue } from './scheduling'
import type { Toolchain } from './toolchain'

type Job = (invocation: terraform.Invocation) => Promise<void>

/** Runs Terraform for one root module, one job at a time. No job starts while `obstacle` has an answer, as for an untrusted folder. */
export class TerraformJobs {
  readonly log: OutputLog
  activity: Activity | null = null
  /** Why the last run failed. */
  problem: Problem | null = null
  private readonly queue = new RunQueue()
  private closed = false
  private readonly context: Context
  private readonly root: RootState
  private readonly toolchain: Toolchain
  readonly obstacle: () => Problem | null

  constructor(context: Context, root: RootState, toolchain: Toolchain, obstacle: () => Problem | null) {
    this.context = context
    this.root = root
    this.toolchain = toolchain
    this.obstacle = obstacle
    this.log = new OutputLog((event) => {
      context.emit('output', event)
      const message = event.lines.at(-1)
      if (this.activity && message) this.setActivity({ ...this.activity, message })
    })
  }

  async start(job: Job, delay = 0): Promise<void> {
    if (this.closed || this.obstacle()) return
    await this.queue.replace(async (signal) => {
      try {
        const binary = await this.toolchain.locateBinary()
        signal.throwIfAborted()
        if (!binary || this.obstacle()) return
        const { id, settings } = this.root
        const dir = path.join(id.folder, id.root)
        const onProgress = (line: string): void => this.log.add(line)
        await job({ binary, dir, env: this.context.env, workspace: settings.workspace ?? undefined, signal, onProgress })
      } catch (error) {
        if (!signal.aborted) this.problem = problemOf(error)
      } finally {
        this.log.flush()
        // Cancelled by a newer job, whose activity may be on show already.
        if (!signal.aborted || this.activity?.kind === 'graph') this.setActivity(null)
      }
    }, delay)
  }

  async cancel(): Promise<void> {
    const cancelled = this.queue.cancel()
    this.setActivity(null)
    await cancelled
  }

  async close(): Promise<void> {
    this.closed = true
    await this.cancel()
    this.log.reset()
  }

  begin(kind: Activity['kind'], message: string): void {
    this.problem = null
    this.setActivity({ kind, startedAt: Date.now(), message })
  }

  setActivity(activity: Activity | null): void {
    this.activity = activity
    this.context.changed()
  }
}
