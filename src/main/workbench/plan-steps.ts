import { REMOTE_PLAN_NOTICES } from '../../core/config/backend'
import { contradictionsOf } from '../../core/results/contradictions'
import type { Problem } from '../../shared/api'
import { ProblemError, problemOf, withFindings } from '../problem'
import { refusePastLimits } from '../terraform/refusal'
import * as terraform from '../terraform/runner'
import type { Context } from './context'
import { GraphCheck } from './graph-check'
import type { RootState } from './root-state'
import type { TerraformJobs } from './terraform-jobs'
import type { Toolchain } from './toolchain'

const OUTDATED_REMOTE_PLAN: Problem = {
  code: 'outdated-plan',
  title: 'A file was saved during the plan, so its result is not shown',
  advice: 'Plan again. If it made a remote run, discard that one there.',
  remedy: 'plan',
}

/** The steps of one plan job: planning, showing the result and checking the graph. `planAgain` replaces a job whose files were written. */
export class PlanSteps {
  readonly graphCheck: GraphCheck
  private readonly context: Context
  private readonly root: RootState
  private readonly toolchain: Toolchain
  private readonly jobs: TerraformJobs
  private readonly planAgain: () => void

  constructor(context: Context, root: RootState, toolchain: Toolchain, jobs: TerraformJobs, planAgain: () => void) {
    this.context = context
    this.root = root
    this.toolchain = toolchain
    this.jobs = jobs
    this.planAgain = planAgain
    this.graphCheck = new GraphCheck(context, root)
  }

  async planAndCheck(invocation: terraform.Invocation, keepLog = false): Promise<void> {
    invocation.signal?.throwIfAborted()
    if (!keepLog) this.jobs.log.reset()
    this.jobs.begin('plan', 'Planning…')
    await this.toolchain.identify(invocation)
    await this.toolchain.requireWorkspace(invocation)
    await this.planOnce(invocation)
    // A template or the state changed meanwhile. Only one more try, as the plan itself may be what changes them.
    if (!this.jobs.problem && !this.root.isPlanned() && this.root.mayPlanUnasked()) await this.planOnce(invocation)
    await this.afterPlan(invocation)
  }

  private async planOnce(invocation: terraform.Invocation): Promise<void> {
    const { root } = this
    refusePastLimits(root.overview?.diagnostics ?? [])
    if (root.overview?.remoteBackend) this.jobs.log.add(REMOTE_PLAN_NOTICES[root.overview.remoteBackend])
    const project = root.project()
    const circumstances = root.circumstances(project)
    const begun = await root.plans.call('beginPlan', project)
    // Asked while Terraform runs, as this plan will replace the one that is predicted from. A fault in it must not cost the plan.
    const predicted = root.queries.call('predictSaved', begun.key).catch(() => [])
    const { problem = null, ...output } = await terraform.plan(invocation, root.planOptions())
    // What a crash leaves behind is no account of the configuration.
    if (problem && ['terraform-crashed', 'terraform-garbled'].includes(problem.code)) throw new ProblemError(problem)
    const interpreted = await root.interpret(project, begun, output)
    await root.diskChanged()
    invocation.signal?.throwIfAborted()
    if (!interpreted) {
      if (!root.mayPlanUnasked()) throw new ProblemError(OUTDATED_REMOTE_PLAN)
      this.planAgain()
      return invocation.signal?.throwIfAborted()
    }

    const contradictions = contradictionsOf(await predicted, interpreted.result)
    const result = { ...interpreted.result, ...(contradictions.length > 0 && { contradictions }) }
    const run = { key: begun.key, finishedAt: Date.now(), result, circumstances }
    if (result.status !== 'failed') this.context.store.addRun(root.id, run, interpreted)
    this.jobs.log.addErrorsOf(result)
    await root.show({ ...run, sources: interpreted.sources }, 'run')
    this.jobs.unfinished = null
    this.jobs.problem = problem && withFindings(problem, result.findings)
  }

  /** The slow extras, which the next plan is free to cancel. Their failures are only logged, as the plan stands without them. */
  async afterPlan(invocation: terraform.Invocation): Promise<void> {
    invocation.signal?.throwIfAborted()
    this.jobs.log.flush()
    this.jobs.setActivity(null)
    await this.toolchain.identify(invocation)
    // The menu asks again when it opens, and says then why there is no list.
    if (this.toolchain.workspaces.length === 0)
      await this.toolchain.listWorkspaces(invocation).catch(() => invocation.signal?.throwIfAborted())
    if (!this.root.shown || this.root.shown.result.status === 'failed') return
    try {
      await this.graphCheck.compare()
      const message = `Checking against ${invocation.binary.flavour} graph…`
      await this.graphCheck.redraw(invocation, () => this.jobs.setActivity({ kind: 'graph', startedAt: Date.now(), message }))
    } catch (error) {
      invocation.signal?.throwIfAborted()
      this.jobs.log.add(`The graph was not cross-checked: ${problemOf(error).title}`)
    }
  }
}
