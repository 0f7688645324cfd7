import { appliedFrom, foreseenFrom } from '../../../core/api/downstream'
import { interpret, learnOutput, type LearnedOutput } from '../../../core/api/interpret'
import { UserError } from '../../../core/base/errors'
import { ParseCache } from '../../../core/config/parse-cache'
import type { Applied } from '../../../core/downstream/outputs'
import type { Feed } from '../../../core/downstream/reader'
import type { History } from '../../../core/edits/history'
import { Trials, type Attempt } from '../../../core/fix/trials'
import { RootModel } from '../../../core/model/root-model'
import type { Plan, PlanOutput } from '../../../core/plan/types'
import { lastingLessons, lessonsOf } from '../../../core/predict/lessons'
import { RefactoringTrial } from '../../../core/refactor/proof'
import type { Overview } from '../../../core/results/answers'
import type { FileEdit, Proof } from '../../../core/results/fix'
import type { Lessons } from '../../../core/results/lessons'
import { mayHaveRemoteCauses, type PlanResult } from '../../../core/results/plan-result'
import type { RefactoringProof } from '../../../core/results/refactoring'
import { nameRemoteCauses } from '../../downstream/remote-causes'
import { learnRemoteSecrets } from '../../downstream/remote-secrets'
import { decodeText } from '../../files/text'
import { recordOf } from '../../history/record'
import { findBase, findRepository, referencesIn } from '../../history/repository'
import { ProblemError } from '../../problem'
import type { PastRun } from '../../store/runs'
import type { Past } from '../past'
import { takeSnapshot, withDrafts, type Fingerprint, type Project, type DiskSnapshot } from '../snapshot'
import { stateDigest } from '../state-digest'
import type { OpenProject } from './across-roots'
import { historyIn } from './past-history'
import type { PlanFacts } from './plan-facts'

/** The work of the plan thread: explaining plans and judging trials, which take too long to share a thread with queries. */
export class PlanService {
  private readonly cache = new ParseCache()
  /** Of the files that the running plan started from. */
  private planned: DiskSnapshot | undefined
  private latest: { begun: Fingerprint; output: PlanOutput } | undefined
  /** The latest plan, kept only if it may have causes in other roots. */
  private readsData: Plan | undefined
  private tried: RootModel | undefined
  private trials: Trials | undefined
  private refactoring: RefactoringTrial | undefined

  beginPlan(project: Project): Fingerprint {
    this.planned = takeSnapshot(project, this.cache)
    return this.planned.fingerprint
  }

  /** `undefined` when the configuration was written during the plan, as nobody can tell which text Terraform read. */
  async interpret(
    project: Project,
    begun: Fingerprint,
    output: PlanOutput,
    earlier: PlanFacts,
    past: Past,
  ): Promise<{ run: PastRun; facts: PlanFacts; lessons: Lessons } | undefined> {
    const now = takeSnapshot(project, this.cache)
    const { model } = this.planned ?? now
    this.planned = undefined
    if (now.fingerprint.stamp !== begun.stamp) return undefined
    this.latest = { begun, output }
    model.inheritSecrets(earlier.secrets)
    await learnRemoteSecrets(project.folder, model)
    const { result, plan, document } = interpretWith(model, output, project.folder, past)
    this.readsData = mayHaveRemoteCauses(result) ? plan : undefined
    const lessons = plan ? lastingLessons(lessonsOf(model, plan)) : {}
    return { run: { result, state: stateDigest(document), ...recordOf(model) }, facts: factsOf(model), lessons }
  }

  /** The latest plan, against another past. `undefined` unless it is still of the saved files. */
  async interpretAgain(project: Project, earlier: PlanFacts, past: Past): Promise<{ run: PastRun; facts: PlanFacts } | undefined> {
    const { latest } = this
    const now = takeSnapshot(project, this.cache).fingerprint
    return latest?.begun.key === now.key ? this.interpret(project, now, latest.output, earlier, past) : undefined
  }

  /** The root's outputs once `result` is applied. With no `output`, it is `undefined` unless the latest plan is of the saved files. */
  async applied(project: Project, result: PlanResult, output: PlanOutput | undefined): Promise<Applied | undefined> {
    const { model, fingerprint } = takeSnapshot(project, this.cache)
    const planned = output ?? (this.latest?.begun.key === fingerprint.key ? this.latest.output : undefined)
    await learnRemoteSecrets(project.folder, model)
    return planned && appliedFrom(model, learnOutput(model, planned).plan, result)
  }

  async foreseeReader(project: Project, output: PlanOutput, feeds: Feed[], past: Past): Promise<ReturnType<typeof foreseenFrom>> {
    const { model } = takeSnapshot(project, new ParseCache())
    await learnRemoteSecrets(project.folder, model)
    return foreseenFrom(model, output, feeds, historyIn(model, project.folder, past).history)
  }

  /** For the result of the latest plan. */
  nameRemoteCauses({ folder, options }: Project, result: PlanResult, past: Past): Promise<PlanResult> {
    const historyOf = (model: RootModel): History => historyIn(model, folder, { ...past, base: undefined, versions: [] }).history
    return nameRemoteCauses(folder, options, this.readsData, result, historyOf)
  }

  /** Branches and tags. */
  references(folder: string, { git, refusal }: Past): string[] {
    const repository = refusal ?? findRepository(git, folder)
    if (typeof repository === 'string') throw new UserError('There are no branches to compare with.', repository)
    return referencesIn(repository)
  }

  /** Throws the reason why `ref` cannot be compared with. */
  checkBase(folder: string, { git, refusal }: Past, ref: string): void {
    findBase(refusal ?? findRepository(git, folder), ref)
  }

  /** Explains plan JSON that was made elsewhere, against the saved files. */
  async explain(
    project: Project,
    bytes: Uint8Array,
    earlier: PlanFacts,
    past: Past,
  ): Promise<Pick<PastRun, 'result' | 'sources'> & { key: string; facts: PlanFacts }> {
    const { model, fingerprint } = takeSnapshot(project, this.cache)
    model.inheritSecrets(earlier.secrets)
    await learnRemoteSecrets(project.folder, model)
    const { result } = interpretWith(model, { json: decodeText(bytes) }, project.folder, past)
    return { key: fingerprint.key, result, sources: model.maskedSources(), facts: factsOf(model) }
  }

  /** Fixes the texts that the trials will edit. */
  async prepareTrials(project: Project, earlier: PlanFacts): Promise<{ overview: Overview; key: string }> {
    const { model, fingerprint } = takeSnapshot(project, this.cache)
    model.inheritSecrets(earlier.secrets)
    await learnRemoteSecrets(project.folder, model)
    this.tried = model
    return { overview: model.overview(), key: fingerprint.key }
  }

  beginTrials(baseline: PlanOutput): Pick<Trials, 'offers' | 'errors'> {
    this.trials = this.tried && new Trials(this.tried, baseline)
    const { offers, errors } = this.currentTrials()
    return { offers, errors }
  }

  attemptFix(ids: string[]): Attempt | undefined {
    return this.currentTrials().attempt(ids)
  }

  proveFix(attempt: Attempt, output: PlanOutput): Proof {
    const proof = this.currentTrials().prove(attempt, output)
    this.tried = this.trials = undefined
    return proof
  }

  prepareRefactoring(open: OpenProject, edits: FileEdit[], earlier: PlanFacts): { overview: Overview; files: FileEdit[] } {
    const { project, drafts } = open
    const model = new RootModel(withDrafts(takeSnapshot(project, this.cache), project.folder, drafts), project.options, this.cache)
    model.inheritSecrets(earlier.secrets)
    this.refactoring = new RefactoringTrial(model, edits)
    return { overview: this.refactoring.overview(), files: this.refactoring.files }
  }

  proveRefactoring(baseline: PlanOutput, output: PlanOutput): RefactoringProof {
    const trial = this.refactoring ?? restarted()
    this.refactoring = undefined
    return trial.judge(baseline, output)
  }

  private currentTrials(): Trials {
    return this.trials ?? restarted()
  }
}

function restarted(): never {
  throw new ProblemError({ code: 'analysis-stopped', title: 'The analysis restarted during the trial', advice: 'Preview it again.' })
}

function interpretWith(model: RootModel, output: PlanOutput, folder: string, past: Past): LearnedOutput & { result: PlanResult } {
  const { history, warnings } = historyIn(model, folder, past)
  const read = learnOutput(model, output)
  const result = interpret(model, output, history, read)
  return { ...read, result: { ...result, warnings: [...warnings, ...result.warnings] } }
}

/** `model` must have interpreted the plan. */
function factsOf(model: RootModel): PlanFacts {
  return { secrets: model.knownSecrets }
}
