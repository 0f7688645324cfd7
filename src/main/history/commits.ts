import { once, replayable } from '../../core/base/collections'
import type { CommittedVersion, PastVersion } from '../../core/edits/history'
import type { RootModel } from '../../core/model/root-model'
import { Checkout } from './checkout'
import { CommittedFiles } from './committed-files'
import { log, type Logged } from './log'
import { Moves } from './moves'
import { DEEPEN, type Base, type Repository } from './repository'

/** Most plans need only the newest commits, and the rest should not need many processes. */
const FIRST_PAGE = 8
const LARGEST_PAGE = 512

/** The commits that touched what a root reads. */
export class Commits {
  readonly all: Iterable<CommittedVersion>
  readonly #repository: Repository
  readonly #checkout: Checkout
  readonly #files: CommittedFiles
  readonly #moves: Moves
  #complaint: string | undefined
  #isEmpty: boolean | undefined

  constructor(repository: Repository, model: RootModel, folder: string) {
    this.#repository = repository
    this.#checkout = new Checkout(repository.git)
    this.#files = new CommittedFiles(model, folder, this.#checkout)
    this.#moves = new Moves(model, this.#files)
    this.all = replayable(this.#walk(repository.head, []))
  }

  base({ ref, hash }: Pick<Base, 'ref' | 'hash'>): CommittedVersion | undefined {
    const [logged] = log(this.#repository.git, [hash], [], 1).commits
    return logged && { ...this.#version(logged, this.#filesAt(hash, [])), label: ref }
  }

  shortfall(): string | undefined {
    if (this.#repository.isShallow) return `This clone is shallow, so older commits are missing. ${DEEPEN}`
    if (this.#checkout.objects.isIncomplete || /lazy fetching|promisor/.test(this.#complaint ?? ''))
      return 'This clone lacks some old files, and Whyform never fetches. Clone without --filter, or run git fetch --refetch --no-filter.'
    if (this.#complaint !== undefined) return `Git could not list all the commits: ${this.#complaint}.`
    return this.#isEmpty ? 'None of this root module’s files is committed.' : undefined
  }

  /** Each version is read where it last stood, just before the next commit, so that it also has the files which that one stopped using. */
  *#walk(start: string, excluded: string[]): Generator<CommittedVersion> {
    let next: string | undefined = start
    for (let size = FIRST_PAGE; next !== undefined;) {
      const known = this.#files.pathspecs().length
      // An old version can read what today's does not, and the commits that touched that are then listed too.
      const hasWidened = (): boolean => this.#files.pathspecs().length > known
      const page = this.#log(next, excluded, size)
      const batch = [next, ...page.flatMap(({ parents }) => parents.slice(0, 1))]
      for (const logged of page) {
        if (next === undefined) return
        const files = this.#filesAt(next, batch)
        if (hasWidened()) break
        this.#isEmpty = false
        yield this.#version(logged, files)
        next = logged.parents[0]
      }
      if (next === undefined || hasWidened()) continue
      if (page.length === size) size = Math.min(size * 8, LARGEST_PAGE)
      else {
        // Behind the commit that moved a root lie more under its old name.
        this.#filesAt(next, batch)
        this.#isEmpty ??= true
        if (!hasWidened()) return
      }
    }
  }

  #log(from: string, excluded: string[], count: number): Logged[] {
    const { git, head } = this.#repository
    const { commits, complaint } = log(git, [from, ...excluded.map((hash) => `^${hash}`)], this.#files.pathspecs(), count)
    this.#complaint ??= complaint
    // A clone without old trees cannot say what touched the root, but it does have `HEAD`'s files.
    return complaint !== undefined && commits.length === 0 && from === head ? log(git, [head], [], 1).commits : commits
  }

  #filesAt(commit: string, batch: string[]): Omit<PastVersion, 'label'> {
    const tree = { checkout: this.#checkout, commit, batch }
    return this.#files.at(tree, this.#moves.locator(tree))
  }

  #version({ commit, parents }: Logged, files: Omit<PastVersion, 'label'>): CommittedVersion {
    const merged = parents.length > 1 ? once(() => replayable(this.#merged(parents))) : undefined
    return { label: commit.hash.slice(0, 7), commit, merged, ...files }
  }

  *#merged([first = '', ...others]: string[]): Generator<CommittedVersion> {
    for (const other of others) yield* this.#walk(other, [first])
  }
}
