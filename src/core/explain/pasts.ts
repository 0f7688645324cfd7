import { cached, once, replayable, uniqueBy } from '../base/collections'
import { editsSince, sharePlace, type SourceEdit } from '../edits/compare'
import type { CommittedVersion, History, PastVersion } from '../edits/history'
import { Versions } from '../edits/versions'
import type { Evaluator } from '../eval/evaluator'
import type { RootModel } from '../model/root-model'
import type { Instance } from '../plan/types'
import type { Commit } from '../results/edit'
import type { Facts } from './facts'

/** A change whose baseline lies further back than this is not traced to an edit. */
export const MAX_COMMITS = 300
const MAX_RUNS = 30

/** One old version of the source, beside the plan. */
export interface Past {
  version: PastVersion
  /** Its place among the commits, or among the runs, from 0. The base of a review counts as the newest. */
  depth: number
  isCommit: boolean
  model: () => RootModel
  /** Over the state that the plan starts from. */
  evaluator: () => Evaluator
  edits: () => SourceEdit[]
  /** It lacks a block that is both in the state and in today's source, so something newer was applied. */
  predatesState: () => boolean
}

/** The old versions that a plan can be held against. */
export class Pasts {
  readonly base: Past | undefined
  readonly commits: Iterable<Past>
  readonly runs: Iterable<Past>
  readonly #facts: Facts
  readonly #history: History | undefined
  readonly #versions: () => Versions
  readonly #byCommit = new Map<string, Past>()
  readonly #merged = new Map<string, Past>()
  readonly #authors = new Map<string, Commit | undefined>()
  readonly #appliedBlocks: () => Instance[]

  constructor(facts: Facts, history: History | undefined) {
    this.#facts = facts
    this.#history = history
    this.#versions = once(() => new Versions(facts.model))
    this.#appliedBlocks = once(() => {
      const applied = facts.plan.changes.filter(
        ({ before, previousAddress, importing }) => before !== null && !previousAddress && !importing,
      )
      return uniqueBy(applied, ({ block }) => block).filter(({ block }) => facts.model.graph.byAddress.has(block))
    })
    this.base = history?.base && this.#pastOf(history.base, 0, true)
    this.commits = replayable(this.#numbered(() => history?.commits() ?? [], true))
    this.runs = replayable(this.#numbered(() => history?.runs() ?? [], false))
  }

  /** Likeliest first. */
  *all(): Generator<Past> {
    if (this.base) yield this.base
    for (const head of this.commits) {
      yield head
      break
    }
    yield* this.runs
    for (const past of this.commits) if (past.depth > 0) yield past
  }

  /** The versions inside the branch that a commit merged, newest first. One of them may have been applied before the merge. */
  *mergedBy({ version, depth }: Past): Generator<Past> {
    const { merged } = version as Partial<CommittedVersion>
    let count = 0
    for (const each of merged?.() ?? []) {
      const past = cached(this.#merged, each.commit.hash, () => this.#pastOf(each, depth + 1, true))
      yield past
      yield* this.mergedBy(past)
      if (++count === MAX_COMMITS) return
    }
  }

  /** Whether any old text of a file is at hand. */
  records(path: string): boolean {
    const [head] = this.commits
    return head?.version.records(path) === true || [...this.runs].some(({ version }) => version.records(path))
  }

  /** What would let the search reach further back. */
  shortfall(): string | undefined {
    const isCut = this.#byCommit.size >= MAX_COMMITS
    return isCut ? `Whyform looks at the last ${MAX_COMMITS} commits. Name an older one with --base.` : this.#history?.shortfall()
  }

  /** The commit that gave an edit's place its present form, or that added its block. There is none while that form is not committed. */
  commitOf(edit: SourceEdit): Commit | undefined {
    // A new block's instances come with the block, whatever was changed inside it afterwards.
    const isNewBlock =
      edit.kind === 'added' &&
      edit.holder.kind === 'declaration' &&
      edit.holder.keys.includes(edit.key) &&
      !/^(local|var|output)\./.test(edit.key)
    // A renamed file is cited by its first line, which the rename leaves as it was.
    const isFileRename = ({ kind, key, holder }: SourceEdit): boolean => kind === 'renamed' && key === '' && holder.kind === 'data'
    const isSame = (other: SourceEdit): boolean =>
      sharePlace(other, edit) &&
      (!isNewBlock || other.key === edit.key) &&
      (!isFileRename(other) || isFileRename(edit) || (edit.key === '' && edit.kind === 'added'))
    const lacks = (past: Past): boolean => !past.version.records(edit.path) || past.edits().some(isSame)
    const oldestWith = (pasts: Iterable<Past>): CommittedVersion | undefined => {
      let found: CommittedVersion | undefined
      for (const past of pasts) {
        if (lacks(past)) break
        found = past.version as CommittedVersion
      }
      return (found?.merged && oldestWith(this.#numbered(found.merged, true))) ?? found
    }
    return cached(this.#authors, edit.id, () => oldestWith(this.commits)?.commit)
  }

  isOnBase(edit: SourceEdit): boolean {
    return this.base !== undefined && this.base.version.records(edit.path) && !this.base.edits().some((other) => sharePlace(other, edit))
  }

  /** The differences from the base's tip that the branch did not make: what the base has gained since they parted, in reverse. */
  missedOnBase(): SourceEdit[] {
    const tip = this.#history?.baseTip
    if (!tip || !this.base) return []
    const own = new Set(this.base.edits().map(({ id }) => id))
    return this.#pastOf(tip, 0, true)
      .edits()
      .filter(({ id, isLayout }) => !isLayout && !own.has(id))
  }

  *#numbered(open: () => Iterable<PastVersion | CommittedVersion>, isCommit: boolean): Generator<Past> {
    let depth = 0
    for (const version of open()) {
      const make = (): Past => this.#pastOf(version, depth, isCommit)
      yield 'commit' in version ? cached(this.#byCommit, version.commit.hash, make) : make()
      if (++depth === (isCommit ? MAX_COMMITS : MAX_RUNS)) return
    }
  }

  #pastOf(version: PastVersion, depth: number, isCommit: boolean): Past {
    const facts = this.#facts
    const model = once(() => this.#versions().modelOf(version.source))
    const declaresAll = (): boolean => {
      const modules = new Map(model().configuration.modules.map(({ prefix, definition }) => [prefix, definition]))
      return this.#appliedBlocks().every(({ block, key }) => modules.get(block.slice(0, -key.length))?.resources.has(key))
    }
    return {
      version,
      depth,
      isCommit,
      model,
      evaluator: once(() => facts.evaluatorOf(model(), 'applied')),
      edits: once(() => editsSince(this.#versions(), model(), facts.after.files.named)),
      predatesState: once(() => !declaresAll()),
    }
  }
}
