import type { Activity } from '../../shared/api'
import { ProblemError } from '../problem'
import { refusePastLimits } from '../terraform/refusal'
import * as terraform from '../terraform/runner'
import type { Context } from './context'
import { recordingFor } from './examples'
import { PlanSteps } from './plan-steps'
import type { RootState } from './root-state'
import type { TerraformJobs } from './terraform-jobs'
import type { Toolchain } from './toolchain'

const DEBOUNCE_MILLISECONDS = 250

/** Decides when one root module is planned, and which plan is on show meanwhile. */
export class Planner {
  readonly steps: PlanSteps
  /** Called when an init has succeeded. */
  onInit: () => void = () => undefined
  /** While a plan file is open, no plan starts unless it is asked for. */
  private pinned: { name: string; bytes: Uint8Array } | undefined
  private readonly context: Context
  private readonly root: RootState
  private readonly toolchain: Toolchain
  private readonly jobs: TerraformJobs

  constructor(context: Context, root: RootState, toolchain: Toolchain, jobs: TerraformJobs) {
    this.context = context
    this.root = root
    this.toolchain = toolchain
    this.jobs = jobs
    this.steps = new PlanSteps(context, root, toolchain, jobs, () => this.plan(DEBOUNCE_MILLISECONDS))
    root.onSavedChange = (now, before) => {
      jobs.forgetFailure()
      void this.steps.graphCheck.compare().catch(() => undefined)
      // A plan can write files that it also reads, so only edits to configuration interrupt one.
      if (this.jobs.activity?.kind !== 'plan' || now.stamp !== before.stamp) this.saved()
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
    if (this.toolchain.binaryProblem && !root.shown) await this.showRecording()
    const isCurrent = root.isPlanned() && root.shown?.result.status === 'complete' && root.shown.source !== 'recorded'
    if (root.plansOnSave() && !isCurrent) this.plan()
    else if (this.jobs.activity?.kind !== 'init') void this.jobs.start((invocation) => this.steps.afterPlan(invocation))
  }

  /** A file that cannot be explained changes nothing. */
  async openFile(name: string, bytes: Uint8Array): Promise<void> {
    const run = await this.root.explain(bytes)
    this.pinned = { name, bytes }
    if (this.jobs.activity?.kind !== 'init') await this.jobs.cancel()
    this.jobs.problem = this.jobs.unfinished = null
    await this.root.show(run, 'file', name)
  }

  /** After a change of base. Terraform is asked only when the plan itself is no longer at hand. */
  async explainAgain(): Promise<void> {
    if (this.pinned) return this.openFile(this.pinned.name, this.pinned.bytes)
    if (this.root.shown?.source === 'recorded') return this.showRecording()
    if (this.jobs.activity?.kind === 'plan') return this.plan()
    await this.root.interpretAgain()
    if (!this.root.isPlanned() && this.root.plansOnSave()) this.plan()
  }

  async closeFile(): Promise<void> {
    if (this.root.shown?.source !== 'file') return
    this.pinned = undefined
    await this.root.hide()
    await this.resume()
  }

  /** A workspace that was missing may have been made since. */
  async listWorkspaces(signal?: AbortSignal): Promise<string[]> {
    const workspaces = await this.jobs.listWorkspaces(signal)
    if (this.jobs.problem?.code === 'unknown-workspace' && workspaces.includes(this.root.workspace)) {
      this.jobs.forgetFailure()
      this.context.changed()
      this.saved()
    }
    return workspaces
  }

  planNow(): Promise<void> {
    this.pinned = undefined
    return this.run(0)
  }

  saved(): void {
    if (this.pinned) return
    if (this.root.plansOnSave()) this.plan(DEBOUNCE_MILLISECONDS)
    else if (['graph', 'fix', 'downstream'].includes(this.jobs.activity?.kind ?? '')) void this.jobs.cancel()
  }

  plan(delay = 0): void {
    void this.run(delay)
  }

  private async run(delay: number): Promise<void> {
    // Interrupting init could leave modules half installed, and it ends with a plan anyway.
    if (this.jobs.activity?.kind !== 'init') await this.jobs.start((invocation) => this.steps.planAndCheck(invocation), delay)
  }

  init(): void {
    if (this.jobs.activity?.kind === 'init') return
    void this.jobs.start(async (invocation) => {
      this.jobs.log.reset()
      refusePastLimits(this.root.overview?.diagnostics ?? [])
      await terraform.init(invocation)
      await this.root.diskChanged()
      this.onInit()
      if (!this.pinned && this.root.mayPlanUnasked()) await this.steps.planAndCheck(invocation, true)
    })
    if (!this.jobs.obstacle()) this.jobs.begin('init', 'Initialising…')
  }

  /** Runs other plans than the root's own, in place of whatever is running. A save, `cancel` or `signal` ends them. */
  async runAside<Value>(
    activity: Pick<Activity, 'kind' | 'message'>,
    job: (invocation: terraform.Invocation) => Promise<Value>,
    signal?: AbortSignal,
  ): Promise<Value> {
    if (this.jobs.activity?.kind === 'init')
      throw new ProblemError({ code: 'busy', title: 'Init is still running', advice: 'Try again when it has finished.' })
    const interruptsPlan = this.jobs.activity?.kind === 'plan'
    this.jobs.leaveUnfinished('cancelled')
    let finished: Promise<Value> | undefined
    await this.jobs.start(async (invocation) => {
      this.jobs.setActivity({ ...activity, startedAt: Date.now() })
      // Once this job has been replaced, cancelling would end its successor.
      const withdraw = (): void => void (invocation.signal?.aborted || this.jobs.cancel())
      if (signal?.aborted) return withdraw()
      signal?.addEventListener('abort', withdraw)
      const running = job(invocation)
      await running.catch(() => undefined)
      signal?.removeEventListener('abort', withdraw)
      if (!invocation.signal?.aborted) finished = running
    })
    if (interruptsPlan && finished && this.root.mayPlanUnasked()) this.plan()
    if (finished) return finished
    throw new ProblemError(
      this.toolchain.binaryProblem ?? { code: 'cancelled', title: 'The trial was cancelled', advice: 'Preview the fix again.' },
    )
  }

  private async showRecording(): Promise<void> {
    const recording = recordingFor(this.context.examplesDir, this.context.home, this.root.id.folder)
    if (recording) await this.root.show(await this.root.explain(recording.bytes, recording.folder), 'recorded')
  }
}
