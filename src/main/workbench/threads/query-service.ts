import { queriesOf } from '../../../core/api/queries'
import { once } from '../../../core/base/collections'
import { ParseCache } from '../../../core/config/parse-cache'
import type { History } from '../../../core/edits/history'
import type { GraphVerdict } from '../../../core/graph/types'
import { RootModel } from '../../../core/model/root-model'
import { readPlan } from '../../../core/plan/read'
import type { Plan } from '../../../core/plan/types'
import { Basis } from '../../../core/predict/basis'
import { Predictor } from '../../../core/predict/live'
import { referenceIn, referenceOf } from '../../../core/predict/reference'
import type { Overview } from '../../../core/results/answers'
import type { BareChange, PlanResult } from '../../../core/results/plan-result'
import type { TextMatches, TextSearch } from '../../../core/results/search'
import { schemasOf, type SchemaShelf } from '../../../core/schema/schemas'
import { NOTHING_KNOWN } from '../../../core/secrets/places'
import { recoverSecrets } from '../../../core/secrets/recover'
import { markRemoteSecrets } from '../../../core/secrets/remote'
import { MASK } from '../../../core/secrets/secrets'
import { keptVariables, type LiveFacts } from '../../../core/values/facts'
import type { Params, QueryName, Result } from '../../../shared/requests'
import { digest } from '../../files/digest'
import { recordOf } from '../../history/record'
import { ProblemError } from '../../problem'
import { shelfIn } from '../../store/schemas'
import type { Past } from '../past'
import { takeSnapshot, withDrafts, type Fingerprint, type Project, type DiskSnapshot } from '../snapshot'
import { definitionAcross, mapAround, renameAcross, type EditSearch, type OpenProject } from './across-roots'
import { historyIn } from './past-history'
import type { LastPlan, PlanFacts } from './plan-facts'
import type { FoundSchema } from './schema-service'
import { searchFiles } from './text-search'
import { YIELDED } from './thread'

type Answers = { [Name in QueryName]: (params: Params<Name>) => Result<Name> }

const NOT_ANALYSED = { code: 'not-analysed', title: 'This root module could not be read', advice: 'Correct the problem that is shown.' }

interface HeldPlan extends Pick<LastPlan, 'key' | 'workspace' | 'explainedIn' | 'lessons'> {
  read: () => Plan
  planned?: RootModel
  predictor?: Predictor
}

/** The work of the query thread: it keeps one root's model up with the typing, and answers questions about it. */
export class QueryService {
  private readonly cache = new ParseCache()
  private saved: DiskSnapshot | undefined
  /** Of what the user sees, drafts included. */
  private live: RootModel | undefined
  private plan: PlanResult | undefined
  private facts: PlanFacts = { secrets: NOTHING_KNOWN }
  /** Of the files that the plan on show is of. */
  private planKey: string | undefined
  /** The saved files when the plan on show came. A cascade also draws what has been added since. */
  private savedAtPlan: RootModel | undefined
  private last: HeldPlan | undefined
  private project: Project | undefined
  /** Set while a patient query runs. */
  private urgent: Int32Array | undefined
  private past: { folder: string; past: Past; history?: () => History } | undefined
  private open: OpenProject | undefined
  private schemas = schemasOf(new Map())
  private isEdited = false
  /** The same object until the model, the plan or its secrets change, so that what is computed from it can be remembered. */
  private liveFacts: LiveFacts | undefined

  /** `reread` says that the disk may have changed, and not only the drafts. */
  load(project: Project, drafts: ReadonlyMap<string, string>, reread: boolean): { overview: Overview; fingerprint: Fingerprint } {
    this.project = project
    this.open = { project, drafts }
    if (reread || !this.saved) this.saved = takeSnapshot(project, this.cache)
    this.live =
      drafts.size === 0 ? this.saved.model : new RootModel(withDrafts(this.saved, project.folder, drafts), project.options, this.cache)
    this.live.inheritSecrets(this.facts.secrets)
    this.isEdited = this.saved.fingerprint.files.some((file) => drafts.has(file))
    this.renewFacts()
    return { overview: this.live.overview(), fingerprint: this.saved.fingerprint }
  }

  setPlan(plan: PlanResult | undefined, key?: string): void {
    this.planKey = key
    this.plan = plan
    this.savedAtPlan = undefined
    this.renewFacts()
  }

  /** `undefined` unless the saved files are those that `key` identifies. */
  savedTexts(key: string, files: string[]): [string, string][] | undefined {
    if (this.saved?.fingerprint.key !== key) return undefined
    const { source } = this.saved.model
    return files.flatMap((file): [string, string][] => {
      const text = source.read(file)
      return text === undefined ? [] : [[file, text]]
    })
  }

  setSchemas(providers: FoundSchema[]): void {
    const shelves = new Map<string, SchemaShelf>()
    const absences = new Map<string, string>()
    for (const provider of providers) {
      if (provider.store === undefined) absences.set(provider.source, provider.reason ?? 'It is being read.')
      else shelves.set(provider.source, shelfIn(provider.store, provider))
    }
    this.schemas = schemasOf(shelves, absences)
  }

  setFacts(facts: PlanFacts): void {
    this.facts = facts
    this.live?.inheritSecrets(facts.secrets)
    this.renewFacts()
  }

  /** Its secrets must have been given to `setFacts` first. */
  setLastPlan(last: LastPlan | undefined): void {
    if (this.past) delete this.past.history
    this.last = last && {
      key: last.key,
      workspace: last.workspace,
      explainedIn: last.explainedIn,
      lessons: last.lessons,
      read: once(() => ({
        ...markRemoteSecrets(readPlan(last.json, this.live?.options.flavour ?? 'terraform'), this.facts.secrets.remote),
        complete: last.complete,
        errored: last.errored,
      })),
    }
    this.renewFacts()
  }

  /** What the last plan was explained against. */
  setPast(folder: string, past: Past): void {
    this.past = { folder, past }
    this.renewFacts()
  }

  /** What the plan of a stored run showed to be sensitive, found by comparing its masked sources with the saved ones. */
  secretsIn(sources: [string, string][]): string[] {
    if (!sources.some(([, stored]) => stored.includes(MASK))) return []
    this.saved?.model.inheritSecrets(this.facts.secrets)
    const current = new Map(this.saved && recordOf(this.saved.model).sources)
    return sources.flatMap(([file, stored]) => recoverSecrets(stored, current.get(file) ?? ''))
  }

  /** What the saved files would do beyond the last plan, if `key` identifies them. */
  predictSaved(key: string): BareChange[] {
    const { saved, liveFacts, last } = this
    const isNew = liveFacts && saved?.fingerprint.key === key && last?.key !== key
    return (isNew && last?.predictor?.of(saved.model)?.fresh) || []
  }

  /** With `urgent`, the slow parts of a prediction are given up while other calls wait. */
  query(name: QueryName, params: object, urgent?: Int32Array): unknown {
    this.urgent = urgent
    if (!this.live) throw new ProblemError(NOT_ANALYSED)
    const answers: Partial<Answers> = queriesOf(
      this.live,
      this.plan,
      this.liveFacts,
      this.liveFacts && this.last?.predictor,
      this.schemas,
      this.savedAtPlan,
    )
    const answer = answers[name]
    if (!answer) throw new Error(`Nothing answers ${name}.`)
    return Reflect.apply(answer, answers, [params])
  }

  async rootMap(search: EditSearch): Promise<Result<'rootMap'>> {
    if (!this.open) throw new Error('No root is open.')
    return mapAround(this.open, search)
  }

  async definitionAcross(at: Params<'definition'>): Promise<Result<'definition'>> {
    return this.open && this.live ? definitionAcross(this.open, this.live, at) : []
  }

  async rename(params: Params<'rename'>): Promise<Result<'rename'>> {
    if (!this.open || !this.live) throw new Error('No root is open.')
    return renameAcross(this.open, this.live, params)
  }

  search(search: TextSearch, files: string[], limit: number): TextMatches {
    if (!this.open || !this.live) throw new ProblemError(NOT_ANALYSED)
    return searchFiles(this.open, this.live, search, files, limit)
  }

  signature(): string | undefined {
    return this.saved && digest(this.saved.model.dependencySignature())
  }

  /** `undefined` when `dot` was drawn for other dependencies than those now saved. */
  compare(signature: string, dot: string): GraphVerdict | undefined {
    return signature === this.signature() ? this.saved?.model.compareWith(dot) : undefined
  }

  private predictorOf(last: HeldPlan, saved: RootModel): Predictor {
    const history = (): History | undefined => this.past?.history?.()
    const basis = (): Basis => {
      const { planned, explainedIn, lessons, read } = last
      if (planned && explainedIn === undefined) return new Basis(read(), planned, referenceOf(planned), lessons)
      // An example's recording was explained against the files as they are shipped.
      const project = explainedIn === undefined ? undefined : this.project && { ...this.project, folder: explainedIn }
      const model = planned ?? (project ? takeSnapshot(project, new ParseCache()).model : saved)
      const past = history()
      return new Basis(read(), model, past && referenceIn(past, model, read(), referenceOf(model).version), lessons)
    }
    return new Predictor(basis, history, () => {
      if (this.urgent && Atomics.load(this.urgent, 0) > 0) throw new ProblemError(YIELDED)
    })
  }

  private renewFacts(): void {
    const { last, live, saved, past } = this
    this.liveFacts = undefined
    if (this.plan) this.savedAtPlan ??= saved?.model
    // Another workspace's plan tells nothing of this one.
    if (!last || !live || !saved || last.workspace !== live.options.workspace) return
    const isOfSaved = saved.fingerprint.key === last.key
    if (isOfSaved) last.planned ??= saved.model
    const { planned, read } = last
    planned?.inheritSecrets(this.facts.secrets)
    const isStale = this.isEdited || !isOfSaved
    if (past) past.history ??= once(() => historyIn(planned ?? saved.model, past.folder, past.past).history)
    last.predictor ??= this.predictorOf(last, saved.model)
    // A plan of these very files has the last word, even one that failed.
    const isPlanned = !this.isEdited && saved.fingerprint.key === this.planKey
    last.predictor.follow(isStale && !isPlanned ? live : undefined)
    this.liveFacts = {
      get plan(): Plan {
        return read()
      },
      kept: isStale ? keptVariables(live, planned) : undefined,
      isStale,
      planned,
      history: past?.history,
      baseline: () => this.plan?.baseline?.label,
    }
  }
}
