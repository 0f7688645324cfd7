import path from 'node:path'
import type { Activity, Problem } from '../../shared/api'
import { ProblemError, problemOf, withFindings } from '../problem'
import { findBinary } from '../terraform/binary'
import { refusePastLimits } from '../terraform/refusal'
import * as terraform from '../terraform/runner'
import type { Context } from './context'
import { recordingFor } from './examples'
import { GraphCheck } from './graph-check'
import { OutputLog } from './output-log'
import type { RootState } from './root-state'
import { RunQueue } from './scheduling'

const DEBOUNCE_MILLISECONDS = 250

type Job = (invocation: terraform.Invocation) => Promise<void>

/** Runs Terraform for one root module, one command at a time. */
export class Planner {
  readonly log: OutputLog
  readonly graphCheck: GraphCheck
  activity: Activity | null = null
  version: terraform.Version | null = null
  workspaces: string[] = []
  /** Why the last run failed. */
  problem: Problem | null = null
  binaryProblem: Problem | null = null
  private readonly queue = new RunQueue()
  private closed = false
  /** While a plan file is open, no plan starts unless it is asked for. */
  private pinned = false
  private readonly context: Context
  private readonly root: RootState
  private readonly obstacle: () => Problem | null

  /** No command starts while `obstacle` has an answer, as it does for an untrusted folder. */
  constructor(context: Context, root: RootState, obstacle: () => Problem | null) {
    this.context = context
    this.root = root
    this.obstacle = obstacle
    this.graphCheck = new GraphCheck(context, root)
    this.log = new OutputLog((event) => {
      context.emit('output', event)
      const message = event.lines.at(-1)
      if (this.activity && message) this.setActivity({ ...this.activity, message })
    })
    root.onSavedChange = (now, before) => {
      void this.graphCheck.compare().catch(() => undefined)
      // A plan can write files that it also reads, so only edits to configuration interrupt one.
      if (this.activity?.kind !== 'plan' || now.stamp !== before.stamp) this.saved()
    }
  }

  /** Looks for the binary without running it. */
  async locateBinary(): Promise<terraform.Invocation['binary'] | undefined> {
    try {
      const binary = await findBinary(this.root.id.folder, this.context.env, this.root.settings.binary)
      this.root.flavour = this.version?.flavour ?? binary.flavour
      this.binaryProblem = null
      return binary
    } catch (error) {
      if (this.root.settings.binary !== 'auto') this.root.flavour = this.root.settings.binary
      this.binaryProblem = problemOf(error)
      this.context.changed()
      return undefined
    }
  }

  /** Shows the closest stored plan, and plans afresh unless it is a whole plan of these very files. */
  async resume(): Promise<void> {
    if (this.pinned) return
    const { root } = this
    const stored = root.fingerprint && !root.isPlanned() && this.context.store.closestRun(root.id, root.fingerprint.key)
    if (stored) {
      await root.relearnSecrets(stored.sources)
      await root.show(stored, 'cache')
    }
    if (this.binaryProblem && !root.shown) await this.showRecording()
    const isCurrent = root.isPlanned() && root.shown?.result.status === 'complete' && root.shown.source !== 'recorded'
    if (root.settings.planOnSave && !isCurrent) this.plan()
    else if (this.activity?.kind !== 'init') void this.start((invocation) => this.afterPlan(invocation))
  }

  /** A file that cannot be explained changes nothing. */
  async openFile(name: string, bytes: Uint8Array): Promise<void> {
    const run = await this.root.explain(bytes)
    this.pinned = true
    if (this.activity?.kind !== 'init') await this.cancel()
    this.problem = null
    await this.root.show(run, 'file', name)
  }

  async closeFile(): Promise<void> {
    if (this.root.shown?.source !== 'file') return
    this.pinned = false
    await this.root.hide()
    await this.resume()
  }

  planNow(): void {
    this.pinned = false
    this.plan()
  }

  saved(): void {
    if (this.pinned) return
    if (this.root.settings.planOnSave) this.plan(DEBOUNCE_MILLISECONDS)
    else if (this.activity?.kind === 'graph' || this.activity?.kind === 'fix') void this.cancel()
  }

  plan(delay = 0): void {
    // Interrupting init could leave modules half installed, and it ends with a plan anyway.
    if (this.activity?.kind !== 'init') void this.start((invocation) => this.planAndCheck(invocation), delay)
  }

  init(): void {
    if (this.activity?.kind === 'init') return
    void this.start(async (invocation) => {
      this.log.reset()
      refusePastLimits(this.root.overview?.diagnostics ?? [])
      await terraform.init(invocation)
      await this.root.diskChanged()
      if (!this.pinned) await this.planAndCheck(invocation, true)
    })
    if (!this.obstacle()) this.begin('init', 'Initialising…')
  }

  /** Runs trial plans in place of whatever is running. A save, `cancel` or `signal` ends them. */
  async runFix<Value>(job: (invocation: terraform.Invocation) => Promise<Value>, signal?: AbortSignal): Promise<Value> {
    if (this.activity?.kind === 'init')
      throw new ProblemError({ code: 'busy', title: 'Init is still running', advice: 'Try again when it has finished.' })
    const interruptsPlan = this.activity?.kind === 'plan'
    let finished: Promise<Value> | undefined
    await this.start(async (invocation) => {
      this.setActivity({ kind: 'fix', startedAt: Date.now(), message: 'Trying the fix…' })
      // Once this job has been replaced, cancelling would end its successor.
      const withdraw = (): void => void (invocation.signal?.aborted || this.cancel())
      if (signal?.aborted) return withdraw()
      signal?.addEventListener('abort', withdraw)
      const running = job(invocation)
      await running.catch(() => undefined)
      signal?.removeEventListener('abort', withdraw)
      if (!invocation.signal?.aborted) finished = running
    })
    if (interruptsPlan && finished) this.plan()
    if (finished) return finished
    throw new ProblemError(this.binaryProblem ?? { code: 'cancelled', title: 'The trial was cancelled', advice: 'Preview the fix again.' })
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

  private async showRecording(): Promise<void> {
    const recording = recordingFor(this.context.examplesDir, this.context.home, this.root.id.folder)
    if (recording) await this.root.show(await this.root.explain(recording.bytes, recording.folder), 'recorded')
  }

  private async start(job: Job, delay = 0): Promise<void> {
    if (this.closed || this.obstacle()) return
    await this.queue.replace(async (signal) => {
      try {
        const binary = await this.locateBinary()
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

  private async planAndCheck(invocation: terraform.Invocation, keepLog = false): Promise<void> {
    invocation.signal?.throwIfAborted()
    if (!keepLog) this.log.reset()
    this.begin('plan', 'Planning…')
    await this.identify(invocation)
    await this.requireWorkspace(invocation)
    await this.planOnce(invocation)
    // A template or the state changed meanwhile. Only one more try, as the plan itself may be what changes them.
    if (!this.problem && !this.root.isPlanned()) await this.planOnce(invocation)
    await this.afterPlan(invocation)
  }

  private async planOnce(invocation: terraform.Invocation): Promise<void> {
    const { root } = this
    refusePastLimits(root.overview?.diagnostics ?? [])
    const project = root.project()
    const begun = await root.plans.call('beginPlan', project)
    const { problem = null, ...output } = await terraform.plan(invocation, root.planOptions())
    // What a crash leaves behind is no account of the configuration.
    if (problem && ['terraform-crashed', 'terraform-garbled'].includes(problem.code)) throw new ProblemError(problem)
    const interpreted = await root.interpret(project, begun, output)
    await root.diskChanged()
    invocation.signal?.throwIfAborted()
    if (!interpreted) {
      this.plan(DEBOUNCE_MILLISECONDS)
      return invocation.signal?.throwIfAborted()
    }

    const { result } = interpreted
    const run = { key: begun.key, finishedAt: Date.now(), result }
    if (result.status !== 'failed') this.context.store.addRun(root.id, run, interpreted)
    this.log.addErrorsOf(result)
    await root.show(run, 'run')
    this.problem = problem && withFindings(problem, result.findings)
  }

  /** The slow extras, which the next plan is free to cancel. Their failures are only logged, as the plan stands without them. */
  private async afterPlan(invocation: terraform.Invocation): Promise<void> {
    invocation.signal?.throwIfAborted()
    this.log.flush()
    this.setActivity(null)
    await this.identify(invocation)
    if (!this.root.shown || this.root.shown.result.status === 'failed') return
    try {
      await this.graphCheck.compare()
      if (this.workspaces.length === 0) this.workspaces = await terraform.workspaces(invocation)
      const message = `Checking against ${invocation.binary.flavour} graph…`
      await this.graphCheck.redraw(invocation, () => this.setActivity({ kind: 'graph', startedAt: Date.now(), message }))
    } catch (error) {
      invocation.signal?.throwIfAborted()
      this.log.add(`The graph was not cross-checked: ${problemOf(error).title}`)
    }
  }

  private async identify(invocation: terraform.Invocation): Promise<void> {
    this.version ??= await terraform.version(invocation)
    if (this.root.flavour === this.version.flavour) return
    this.root.flavour = this.version.flavour
    await this.root.diskChanged()
  }

  /** Given a workspace that does not exist, the local backend creates it and plans from empty state. */
  private async requireWorkspace(invocation: terraform.Invocation): Promise<void> {
    const { workspace } = invocation
    if (workspace === undefined || this.workspaces.includes(workspace)) return
    this.workspaces = await terraform.workspaces(invocation)
    if (this.workspaces.includes(workspace)) return
    throw new ProblemError({
      code: 'unknown-workspace',
      title: `There is no workspace named ${workspace}`,
      advice: `Choose one of: ${this.workspaces.join(', ')}.`,
      remedy: 'settings',
    })
  }

  private begin(kind: Activity['kind'], message: string): void {
    this.problem = null
    this.setActivity({ kind, startedAt: Date.now(), message })
  }

  private setActivity(activity: Activity | null): void {
    this.activity = activity
    this.context.changed()
  }
}
