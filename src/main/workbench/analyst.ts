import { interpret } from '../../core/api/interpret'
import { queriesOf } from '../../core/api/queries'
import { ParseCache } from '../../core/config/parse-cache'
import { Trials, type Attempt } from '../../core/fix/trials'
import type { GraphVerdict } from '../../core/graph/types'
import { RootModel } from '../../core/model/root-model'
import type { PlanOutput } from '../../core/plan/types'
import type { Overview } from '../../core/results/answers'
import type { FixOffer, Proof } from '../../core/results/fix'
import type { PlanResult } from '../../core/results/plan-result'
import { recoverSecrets } from '../../core/secrets/recover'
import { MASK } from '../../core/secrets/secrets'
import { digest } from '../files/digest'
import { decodeText } from '../files/text'
import { ProblemError } from '../problem'
import type { PastRun } from '../store/runs'
import { survey, withDrafts, type Fingerprint, type Project, type Survey } from './survey'

/** The work of the analysis thread, for one root module. */
export class Analyst {
  private readonly cache = new ParseCache()
  /** Of the saved files. */
  private saved: Survey | undefined
  /** Of the files that the running plan started from. */
  private planned: Survey | undefined
  /** Of what the user sees, drafts included. */
  private live: RootModel | undefined
  private tried: RootModel | undefined
  private trials: Trials | undefined
  private plan: PlanResult | undefined
  /** As the latest plan revealed them. They never leave this thread. */
  private secrets: readonly string[] = []

  /** `reread` says that the disk may have changed, and not only the drafts. */
  load(project: Project, drafts: ReadonlyMap<string, string>, reread: boolean): { overview: Overview; fingerprint: Fingerprint } {
    if (reread || !this.saved) this.saved = survey(project, this.cache)
    this.live =
      drafts.size === 0 ? this.saved.model : new RootModel(withDrafts(this.saved, project.folder, drafts), project.options, this.cache)
    this.live.inheritSecrets(this.secrets)
    return { overview: this.live.overview(), fingerprint: this.saved.fingerprint }
  }

  setPlan(plan: PlanResult | undefined): void {
    this.plan = plan
  }

  /** Masks again what the plan of a stored run showed to be sensitive. */
  relearnSecrets(sources: [string, string][]): void {
    if (!sources.some(([, stored]) => stored.includes(MASK))) return
    const current = new Map(this.saved?.model.maskedSources())
    const found = sources.flatMap(([file, stored]) => recoverSecrets(stored, current.get(file) ?? ''))
    if (found.length === 0) return
    this.secrets = [...new Set([...this.secrets, ...found])]
    this.live?.inheritSecrets(this.secrets)
  }

  query(name: string, params: object): unknown {
    const queries = this.live ? queriesOf(this.live, this.plan) : {}
    const answer: unknown = Object.getOwnPropertyDescriptor(queries, name)?.value
    if (typeof answer === 'function') return Reflect.apply(answer, queries, [params])
    throw new ProblemError({ code: 'unknown-request', title: `There is no request named ${name}`, advice: 'Reload the window.' })
  }

  beginPlan(project: Project): Fingerprint {
    this.planned = survey(project, this.cache)
    return this.planned.fingerprint
  }

  /** `undefined` when the configuration was written during the plan, as nobody can tell which text Terraform read. */
  interpret(project: Project, begun: Fingerprint, output: PlanOutput): PastRun | undefined {
    const now = survey(project, this.cache)
    const { model } = this.planned ?? now
    this.planned = undefined
    if (now.fingerprint.stamp !== begun.stamp) return undefined
    const result = this.learnFrom(model, output)
    const { prior_state: state = null } = JSON.parse(output.json ?? '{}') as { prior_state?: unknown }
    return { result, state: digest(JSON.stringify(state)), sources: model.maskedSources() }
  }

  /** Explains plan JSON that was made elsewhere, against the saved files. */
  explain(project: Project, bytes: Uint8Array): { key: string; result: PlanResult } {
    const { model, fingerprint } = survey(project, this.cache)
    return { key: fingerprint.key, result: this.learnFrom(model, { json: decodeText(bytes) }) }
  }

  /** Fixes the texts that the trials will edit. */
  prepareTrials(project: Project): { overview: Overview; key: string } {
    const { model, fingerprint } = survey(project, this.cache)
    this.tried = model
    return { overview: model.overview(), key: fingerprint.key }
  }

  beginTrials(baseline: PlanOutput): FixOffer[] {
    this.trials = this.tried && new Trials(this.tried, baseline)
    return this.currentTrials().offers
  }

  attemptFix(ids: string[]): Attempt | undefined {
    return this.currentTrials().attempt(ids)
  }

  proveFix(attempt: Attempt, output: PlanOutput): Proof {
    const proof = this.currentTrials().prove(attempt, output)
    this.tried = this.trials = undefined
    return proof
  }

  signature(): string | undefined {
    return this.saved && digest(this.saved.model.dependencySignature())
  }

  /** `undefined` when `dot` was drawn for other dependencies than those now saved. */
  compare(signature: string, dot: string): GraphVerdict | undefined {
    return signature === this.signature() ? this.saved?.model.compareWith(dot) : undefined
  }

  private currentTrials(): Trials {
    if (this.trials) return this.trials
    throw new ProblemError({ code: 'analysis-stopped', title: 'The analysis restarted during the trial', advice: 'Preview the fix again.' })
  }

  private learnFrom(model: RootModel, output: PlanOutput): PlanResult {
    // A run that wrote no plan reveals nothing, but its errors can quote what an earlier one revealed.
    if (output.json === undefined) model.inheritSecrets(this.secrets)
    const result = interpret(model, output)
    this.secrets = model.secrets.texts()
    this.live?.inheritSecrets(this.secrets)
    return result
  }
}
