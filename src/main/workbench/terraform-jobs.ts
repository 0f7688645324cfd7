import path from 'node:path'
import type { Activity, Problem, WorkspaceState } from '../../shared/api'
import { ProblemError, problemOf } from '../problem'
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
  unfinished: WorkspaceState['unfinished'] = null
  private readonly queue = new RunQueue()
  private readonly lifetime = new AbortController()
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
    if (this.lifetime.signal.aborted || this.obstacle()) return
    // A save cancels a graph check, and must not take this job for the one that it replaces.
    if (this.activity?.kind === 'graph') this.setActivity(null)
    await this.queue.replace(async (signal) => {
      try {
        const binary = await this.toolchain.locateBinary()
        signal.throwIfAborted()
        if (!binary || this.obstacle()) return
        await job(this.invocation(binary, signal))
      } catch (error) {
        // An init that fails may have written files, which must not pass for an edit that cures it.
        if (this.activity?.kind === 'init' && !signal.aborted) await this.root.diskChanged()
        if (signal.aborted) return
        this.problem = problemOf(error)
        this.leaveUnfinished('failed')
      } finally {
        this.log.flush()
        // Cancelled by a newer job, whose activity may be on show already.
        if (!signal.aborted || this.activity?.kind === 'graph') this.setActivity(null)
      }
    }, delay)
  }

  /** It only reads, so it runs beside the current job. */
  async listWorkspaces(signal = this.lifetime.signal): Promise<string[]> {
    return this.toolchain.listWorkspaces(await this.beside(signal))
  }

  /** For a command that changes nothing, and so need not wait its turn. Throws where Terraform may not run, or is missing. */
  async beside(signal = this.lifetime.signal): Promise<terraform.Invocation> {
    const binary = await this.toolchain.locateBinary()
    const problem = this.obstacle() ?? this.toolchain.binaryProblem
    if (problem) throw new ProblemError(problem)
    if (!binary) throw new Error('The program was not found.')
    return this.invocation(binary, AbortSignal.any([signal, this.lifetime.signal]))
  }

  /** Records that the running plan or init, if there is one, will show no result. */
  leaveUnfinished(outcome: 'cancelled' | 'failed'): void {
    const kind = this.activity?.kind
    if (kind !== 'plan' && kind !== 'init') return
    this.unfinished = { kind, outcome }
    if (kind === 'plan') this.log.addOutcome(outcome)
    else this.log.add(outcome === 'failed' ? 'Init failed.' : 'Init was cancelled.')
  }

  /** Why a run failed says nothing of other files or settings. */
  forgetFailure(): void {
    this.problem = null
    if (this.unfinished?.outcome === 'failed') this.unfinished = null
  }

  async cancel(): Promise<void> {
    this.leaveUnfinished('cancelled')
    const cancelled = this.queue.cancel()
    this.setActivity(null)
    await cancelled
  }

  async close(): Promise<void> {
    this.lifetime.abort()
    await this.cancel()
    this.log.reset()
  }

  begin(kind: Activity['kind'], message: string): void {
    this.problem = this.unfinished = null
    this.setActivity({ kind, startedAt: Date.now(), message })
  }

  setActivity(activity: Activity | null): void {
    this.activity = activity
    this.context.changed()
  }

  private invocation(binary: terraform.Invocation['binary'], signal: AbortSignal): terraform.Invocation {
    const { id, settings } = this.root
    const dir = path.join(id.folder, id.root)
    // An interrupted Terraform prints the total of what it had reached as if it had finished.
    const onProgress = (line: string): void => {
      if (!signal.aborted) this.log.add(line)
    }
    return terraform.withVariables(
      { binary, dir, env: this.context.env, workspace: settings.workspace ?? undefined, signal, onProgress },
      this.root.planOptions(),
    )
  }
}
