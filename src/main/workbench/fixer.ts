import path from 'node:path'
import type { FileEdit } from '../../core/results/fix'
import type { Refactoring, RefactoringProof } from '../../core/results/refactoring'
import type { Problem, Result } from '../../shared/api'
import { digest } from '../files/digest'
import { diskSource } from '../files/disk'
import { ProblemError, problemOf } from '../problem'
import { applyFiles, changedSinceProof, type Rewrite } from '../trial/apply'
import { finishInterrupted } from '../trial/journal'
import { planBothWays, withProver, type Examiner, type Proven } from '../trial/prover'
import { locate } from './access'
import type { Drafts } from './drafts'
import type { Planner } from './planner'
import type { RootState } from './root-state'

interface AppliedFix {
  kind: 'fix' | 'refactoring'
  summary: string
  undo: Rewrite[]
}

const digestOf = (edits: FileEdit[]): string => digest(JSON.stringify(edits))

/** Proves, applies and undoes the fixes and refactorings of one root module. */
export class Fixer {
  /** Why a fix that was interrupted could not be finished. */
  problem: Problem | null = null
  /** Latest last. */
  private readonly undoable: AppliedFix[] = []
  private inPlace: { at: string; fix: AppliedFix | null } | undefined
  private proven: (Proven & { id: string; key: string }) | undefined
  /** Identifies the edits that were last shown to leave the plan as it is. */
  private harmless: string | undefined
  private readonly root: RootState
  private readonly planner: Planner
  private readonly drafts: Drafts

  constructor(root: RootState, planner: Planner, drafts: Drafts) {
    this.root = root
    this.planner = planner
    this.drafts = drafts
  }

  /** The fix that `undo` would take back: the latest whose files are still as it left them. */
  get applied(): AppliedFix | null {
    // It is asked for with every line of progress, so the files are read only when something has changed.
    const at = `${this.root.fingerprint?.key} ${this.undoable.length}`
    if (this.inPlace?.at !== at) this.inPlace = { at, fix: this.undoable.findLast((fix) => this.isInPlace(fix)) ?? null }
    return this.inPlace.fix
  }

  /** Finishes a fix that a kill or a power cut left half written. */
  recover(): void {
    try {
      finishInterrupted(path.join(this.root.id.folder, this.root.id.root))
    } catch (error) {
      this.problem = problemOf(error)
    }
  }

  async prove(id: string, signal?: AbortSignal): Promise<Result<'proveFix'>> {
    const { root } = this
    const { plans } = root
    this.requireSaved(root.fingerprint?.files ?? [])
    const examiner: Examiner = {
      begin: (baseline) => plans.call('beginTrials', baseline),
      attempt: (ids) => plans.call('attemptFix', ids),
      prove: (attempt, output) => plans.call('proveFix', attempt, output),
    }
    const proven = await this.planner.runAside(
      { kind: 'fix', message: 'Trying the fix…' },
      async (invocation) => {
        const project = root.project()
        const { overview, key } = await plans.call('prepareTrials', project, root.facts)
        const found = await withProver({ ...project, overview }, invocation, root.planOptions(), examiner, async (prover) => {
          const tried = await prover.prove([id])
          if (!tried && prover.failure) throw new ProblemError(prover.failure)
          return tried
        })
        return found && { ...found, id, key }
      },
      signal,
    )
    const [offer] = proven?.offers ?? []
    if (!proven || !offer) {
      throw new ProblemError({
        code: 'no-fix',
        title: 'This fix cannot be made to the source as it is now',
        advice: 'Plan again to see the fixes that apply, or make the edit by hand.',
      })
    }
    this.proven = proven
    return { offer, proof: proven.proof, files: proven.files }
  }

  async apply(id: string): Promise<void> {
    const { proven, root } = this
    if (proven?.id !== id || proven.proof.verdict !== 'helps') {
      throw new ProblemError({ code: 'unproven', title: 'Only a fix that is proven to help is applied', advice: 'Preview it first.' })
    }
    await root.diskChanged()
    if (root.fingerprint?.key !== proven.key) throw changedSinceProof('The workspace')
    this.undoable.push({
      kind: 'fix',
      summary: proven.offers.map(({ summary }) => summary).join('; '),
      undo: await this.write(proven.files),
    })
    this.proven = undefined
    this.problem = null
  }

  async proveRefactoring(edits: FileEdit[], signal?: AbortSignal): Promise<RefactoringProof> {
    const { root } = this
    const proof = await this.planner.runAside(
      { kind: 'fix', message: 'Trying the edits…' },
      async (invocation) => {
        const [project, drafts] = [root.project(), this.drafts.texts()]
        const { overview, files } = await root.plans.call('prepareRefactoring', { project, drafts }, edits, root.facts)
        const [baseline, output] = await planBothWays({ ...project, overview }, invocation, root.planOptions(), drafts, files)
        return root.plans.call('proveRefactoring', baseline, output)
      },
      signal,
    )
    this.harmless = proof.verdict === 'same' ? digestOf(edits) : undefined
    return proof
  }

  /** It needs no proof, as its edits are the user's own wish. */
  async applyRefactoring({ title, edits }: Pick<Refactoring, 'title' | 'edits'>): Promise<void> {
    const undo = await this.write(edits).catch((error: unknown) => {
      if (!(error instanceof ProblemError) || error.problem.code !== 'changed-since-proof') throw error
      throw new ProblemError({
        code: 'conflict',
        title: 'A file has changed since the preview, so nothing was written',
        advice: 'Start again.',
      })
    })
    this.undoable.push({ kind: 'refactoring', summary: this.harmless === digestOf(edits) ? title : `${title} (unproven)`, undo })
    this.problem = null
  }

  async undo(): Promise<void> {
    const fix = this.applied ?? this.undoable.at(-1)
    if (!fix) return
    await this.write(fix.undo).catch((error: unknown) => {
      if (!(error instanceof ProblemError) || error.problem.code !== 'changed-since-proof') throw error
      throw new ProblemError({
        code: 'conflict',
        title: 'A file has been edited since the fix, so nothing was undone',
        advice: 'Undo it by hand or with version control.',
      })
    })
    this.undoable.splice(this.undoable.indexOf(fix), 1)
  }

  private isInPlace({ undo }: AppliedFix): boolean {
    try {
      return undo.every(({ path: file, before }) => diskSource(this.root.id.folder).read(file) === before)
    } catch {
      return false
    }
  }

  private async write(files: Rewrite[]): Promise<Rewrite[]> {
    const { id, overview } = this.root
    this.requireSaved(files.map((file) => file.path))
    const locked = files.find((file) => locate(id.folder, overview, file.path).readOnly)
    if (locked)
      throw new ProblemError({ code: 'read-only', title: `${path.basename(locked.path)} is read-only`, advice: 'Change it at its source.' })
    return this.root.writing(() => applyFiles(id.folder, id.root, files))
  }

  private requireSaved(files: string[]): void {
    const unsaved = files.find((file) => this.drafts.get(file))
    if (unsaved)
      throw new ProblemError({
        code: 'unsaved',
        title: `${unsaved} has unsaved edits`,
        advice: 'A fix works on the saved files. Save or discard the edits first.',
      })
  }
}
