import { randomUUID } from 'node:crypto'
import path from 'node:path'
import type { Flavour } from '../../core/base/version'
import type { PlanOutput } from '../../core/plan/types'
import type { Overview } from '../../core/results/answers'
import { mergedLessons } from '../../core/results/lessons'
import { outcomeOf, tallyOf } from '../../core/results/outcome'
import { mayHaveRemoteCauses, type PlanResult } from '../../core/results/plan-result'
import { rangesIn } from '../../core/results/ranges'
import { NOTHING_KNOWN } from '../../core/secrets/places'
import type { PlanStatus, Problem, RootSettings } from '../../shared/api'
import { realLocation } from '../files/location'
import { decodeText } from '../files/text'
import { appliedExample } from '../history/applied-example'
import { problemOf } from '../problem'
import type { Circumstances } from '../store/circumstances'
import { readLessons } from '../store/lessons'
import type { PastRun, RootId, StoredRun } from '../store/runs'
import type { PlanOptions } from '../terraform/runner'
import { accountOf } from './account'
import type { Context } from './context'
import type { Drafts } from './drafts'
import { restrainHeaps } from './heap'
import { pastOf, type Past } from './past'
import { DEFAULT_SETTINGS, projectOf } from './project'
import { coalesced } from './scheduling'
import type { Fingerprint, Project } from './snapshot'
import type { PlanFacts } from './threads/plan-facts'
import type { FoundSchema } from './threads/schema-service'
import { ServiceThread } from './threads/thread'

type ShownRun = StoredRun & Pick<PastRun, 'sources'>

/** What is known of one root module: its settings, its analysis as of the latest edit, and the plan on show. */
export class RootState {
  readonly id: RootId
  readonly queries: ServiceThread<'queries'>
  readonly plans: ServiceThread<'plans'>
  settings: RootSettings
  /** The Git reference under review. */
  base: string | undefined
  facts: PlanFacts
  flavour: Flavour = 'terraform'
  overview: Overview | null = null
  fingerprint: Fingerprint | undefined
  problem: Problem | null = null
  revision: number
  workspace = 'default'
  /** The page follows the plan's ranges from `texts`, which are never stored, to the text in the editor. */
  shown: (StoredRun & Pick<PlanStatus, 'id' | 'source' | 'fileName'> & { texts: [string, string][]; base?: string }) | undefined
  /** Called when the saved files or the settings turn out to differ from before. */
  onSavedChange: (now: Fingerprint, before: Fingerprint) => void = () => undefined
  /** What the query thread's plan was planned for, if it is whole. */
  private wholePlan: { workspace: string | undefined } | undefined
  /** The workspace of the query thread's plan, whole or not. */
  private keptFor: string | undefined
  private reread = true
  private loadedDrafts: ReadonlyMap<string, string> = new Map()
  /** Writes of our own that the fingerprint does not reflect yet. */
  private unreadWrites = 0
  private readonly load = coalesced(() => this.loadNow())
  private readonly context: Context
  private readonly drafts: Drafts
  private readonly mayRun: () => boolean

  constructor(context: Context, id: RootId, drafts: Drafts, mayRun: () => boolean) {
    this.mayRun = mayRun
    this.context = context
    this.id = id
    this.drafts = drafts
    this.queries = new ServiceThread(context.workerPath, 'queries', ['load', 'setFacts', 'setPlan', 'setLastPlan', 'setPast', 'setSchemas'])
    this.plans = new ServiceThread(context.workerPath, 'plans')
    this.settings = { ...DEFAULT_SETTINGS, ...context.store.preference('settings', [id.folder, id.root]) }
    this.base = context.store.preference('base', [id.folder, id.root]) ?? undefined
    this.facts = {
      secrets: { ...NOTHING_KNOWN, places: context.store.preference('sensitive', [id.folder, id.root]) ?? NOTHING_KNOWN.places },
    }
    this.revision = context.nextRevision()
  }

  project(): Project {
    return projectOf(this.id, this.settings, this.flavour, this.context.env)
  }

  circumstances({ options: { workspace = 'default' } }: Project): Circumstances {
    const { varFiles, refresh } = this.settings
    return { workspace, varFiles, refresh, selectors: accountOf(this.context.env).selectors, base: this.base }
  }

  async references(): Promise<string[]> {
    return this.plans.call('references', this.id.folder, await this.past())
  }

  /** Refuses a reference that has no merge base. */
  async setBase(ref: string | undefined): Promise<void> {
    if (ref !== undefined) await this.plans.call('checkBase', this.id.folder, await this.past(), ref)
    this.base = ref
    this.context.store.setPreference('base', [this.id.folder, this.id.root], ref ?? null)
    this.context.changed()
  }

  /** With a remote backend, each plan can leave a run for others to apply, so it takes a choice made with that backend in place. */
  plansOnSave(): boolean {
    if (!this.overview?.remoteBackend) return this.settings.planOnSave
    return this.settings.planOnSave && this.context.store.preference('remotePlanOnSave', [this.id.folder, this.id.root]) === true
  }

  /** Whether a plan may start that nobody asked for, to replace one that was outdated or interrupted. */
  mayPlanUnasked(): boolean {
    return !this.overview?.remoteBackend || this.plansOnSave()
  }

  planOptions(): PlanOptions {
    const { varFiles, refresh } = this.settings
    return { flags: varFiles.map((file) => ({ name: 'var-file', value: path.resolve(this.id.folder, file) })), refresh }
  }

  draftsChanged(): Promise<void> {
    return this.load()
  }

  diskChanged(): Promise<void> {
    this.reread = true
    return this.load()
  }

  /** Keeps the plan marked stale from before `write` starts until its effect has been read back. */
  async writing<Value>(write: () => Value | Promise<Value>): Promise<Value> {
    this.unreadWrites++
    try {
      return await write()
    } finally {
      await this.diskChanged()
      this.unreadWrites--
      this.context.changed()
    }
  }

  async show(
    { key, finishedAt, result, circumstances, sources }: ShownRun,
    source: PlanStatus['source'],
    fileName?: string,
  ): Promise<void> {
    const cited = new Set(rangesIn(result).map(({ filename }) => filename))
    const texts = (await this.queries.call('savedTexts', key, [...cited])) ?? sources.filter(([file]) => cited.has(file))
    await this.queries.call('setPlan', result, key)
    const base = source === 'run' || source === 'cache' ? circumstances?.base : this.base
    this.shown = { base, key, finishedAt, result, circumstances, texts, source, fileName, id: randomUUID() }
    this.revise()
  }

  async setSchemas(providers: FoundSchema[]): Promise<void> {
    await this.queries.call('setSchemas', providers)
    this.revise()
  }

  async hide(): Promise<void> {
    this.shown = this.wholePlan = this.keptFor = undefined
    await this.queries.call('setLastPlan', undefined)
    await this.queries.call('setPlan', undefined)
    this.revise()
  }

  /** Reduces plan JSON that was made elsewhere to a masked result. It is stale wherever the files differ from those in `folder`. */
  async explain(bytes: Uint8Array, folder = this.id.folder): Promise<ShownRun> {
    // A recording was made from the example as it is shipped, so what was run in its copy has no bearing on it.
    const own =
      folder === this.id.folder
        ? await this.past()
        : { refusal: 'The plan is a recording.', versions: appliedExample(path.dirname(folder), realLocation(folder)) }
    const { facts, ...run } = await this.plans.call('explain', { ...this.project(), folder }, bytes, this.facts, own)
    await this.learn(facts)
    // The file replaces whatever was planned before, even if it is partial.
    this.wholePlan = undefined
    await this.keepPlan(decodeText(bytes), run.key, this.project(), run.result, own, folder)
    return { ...run, finishedAt: Date.now() }
  }

  /** Reduces a run of our own to a masked result. `undefined` when the configuration was written while it ran. */
  async interpret(project: Project, begun: Fingerprint, output: PlanOutput): Promise<PastRun | undefined> {
    const past = await this.past()
    const interpreted = await this.plans.call('interpret', project, begun, output, this.facts, past)
    if (!interpreted) return undefined
    await this.learn(interpreted.facts)
    this.context.store.addLessons(interpreted.lessons)
    if (output.json !== undefined) await this.keepPlan(output.json, begun.key, project, interpreted.run.result, past)
    return { ...interpreted.run, result: await this.withRemoteCauses(project, interpreted.run.result, past) }
  }

  /** Explains the run on show against the base that is now chosen, if its plan is still in memory. */
  async interpretAgain(): Promise<void> {
    if (this.shown?.source !== 'run' || this.shown.key !== this.fingerprint?.key || this.shown.result.status === 'failed') return
    const { key, finishedAt } = this.shown
    const { contradictions } = this.shown.result
    const project = this.project()
    const past = await this.past()
    const { run: record } = (await this.plans.call('interpretAgain', project, this.facts, past)) ?? {}
    if (!record) return
    await this.queries.call('setPast', project.folder, past)
    const run = {
      key,
      finishedAt,
      result: await this.withRemoteCauses(project, { ...record.result, contradictions }, past),
      circumstances: this.circumstances(project),
    }
    this.context.store.explainAgain(this.id, run)
    await this.show({ ...run, sources: record.sources }, 'run')
  }

  /** Masks again what the plan of a stored run showed to be sensitive. */
  async relearnSecrets(sources: [string, string][]): Promise<void> {
    const found = await this.queries.call('secretsIn', sources)
    const { secrets } = this.facts
    if (found.length > 0) await this.learn({ ...this.facts, secrets: { ...secrets, texts: [...new Set([...secrets.texts, ...found])] } })
  }

  async close(): Promise<void> {
    await Promise.all([this.queries.close(), this.plans.close()])
  }

  /** Whether the plan on show is of the files as they are saved, and explained against the chosen base. */
  isPlanned(): boolean {
    return this.shown !== undefined && this.shown.key === this.fingerprint?.key && this.shown.base === this.base
  }

  planStatus(): PlanStatus | null {
    if (!this.shown) return null
    const { id, finishedAt, source, fileName, result, circumstances } = this.shown
    const edited = this.fingerprint?.files.some((file) => this.drafts.get(file)) === true
    const stale = edited || this.unreadWrites > 0 || this.problem !== null || !this.isPlanned()
    const ending = { outcome: outcomeOf(result), status: result.status, errored: result.errored === true }
    const predictionsNeedPlan = this.keptFor !== this.workspace
    return {
      predictionsNeedPlan,
      id,
      finishedAt,
      source,
      fileName,
      workspace: circumstances?.workspace,
      stale,
      ...ending,
      ...tallyOf(result),
    }
  }

  private async withRemoteCauses(project: Project, result: PlanResult, past: Past): Promise<PlanResult> {
    return mayHaveRemoteCauses(result) ? this.plans.call('nameRemoteCauses', project, result, past) : result
  }

  private past(): Promise<Past> {
    return pastOf(this.context, this.id, this.mayRun(), this.base)
  }

  private learn(facts: PlanFacts): Promise<void> {
    this.facts = facts
    this.context.store.setPreference('sensitive', [this.id.folder, this.id.root], facts.secrets.places)
    return this.queries.call('setFacts', facts)
  }

  /** A plan that failed part-way knows less than the whole one before it, so that one stays, as stale. */
  private async keepPlan(
    json: string,
    key: string,
    { folder, options: { workspace } }: Project,
    { status, errored = false }: PlanResult,
    past: Past,
    explainedIn?: string,
  ): Promise<void> {
    if (errored && this.wholePlan && this.wholePlan.workspace === workspace) return
    const complete = status === 'complete'
    this.wholePlan = complete ? { workspace } : undefined
    this.keptFor = workspace ?? 'default'
    const { store, otherStore } = this.context
    const lessons = mergedLessons(store.lessons(), otherStore === undefined ? {} : readLessons(otherStore))
    await this.queries.call('setLastPlan', { json, key, workspace, complete, errored, explainedIn, lessons })
    await this.queries.call('setPast', folder, past)
  }

  private async loadNow(): Promise<void> {
    const reread = this.reread
    this.reread = false
    const drafts = this.drafts.texts()
    const before = this.fingerprint
    try {
      const project = this.project()
      this.workspace = project.options.workspace ?? 'default'
      if (!before) await this.queries.call('setFacts', this.facts)
      const { overview, fingerprint } = await this.queries.call('load', project, drafts, reread)
      const unchanged = fingerprint.key === before?.key && this.problem === null && sameTexts(drafts, this.loadedDrafts)
      this.overview = overview
      this.fingerprint = fingerprint
      this.loadedDrafts = drafts
      this.problem = null
      if (unchanged) return
      if (before) restrainHeaps()
      if (before && before.key !== fingerprint.key) this.onSavedChange(fingerprint, before)
    } catch (error) {
      this.reread ||= reread
      this.problem = problemOf(error)
    }
    this.revise()
  }

  private revise(): void {
    this.revision = this.context.nextRevision()
    this.context.changed()
  }
}

function sameTexts(a: ReadonlyMap<string, string>, b: ReadonlyMap<string, string>): boolean {
  return a.size === b.size && [...a].every(([file, text]) => b.get(file) === text)
}
