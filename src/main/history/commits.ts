import { once } from '../../core/base/collections'
import type { CommittedVersion } from '../../core/edits/history'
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

  base({ ref, hash }: Base): CommittedVersion | undefined {
    const [logged] = log(this.#repository.git, [hash], [], 1).commits
    return logged && { ...this.#version(() => logged, hash, []), label: ref }
  }

  shortfall(): string | undefined {
    if (this.#repository.isShallow) return `This clone is shallow, so older commits are missing. ${DEEPEN}`
    if (this.#checkout.objects.isIncomplete || /lazy fetching|promisor/.test(this.#complaint ?? ''))
      return 'This clone lacks some old files, and Whyform never fetches. Clone without --filter, or run git fetch --refetch --no-filter.'
    if (this.#complaint !== undefined) return `Git could not list all the commits: ${this.#complaint}.`
    return this.#isEmpty ? 'None of this root module’s files is committed.' : undefined
  }

  /**
   * Each version is read where it last stood, just before the next commit, so that it also has the files which that one stopped using.
   * Reading those widens the search, which may then find a later commit to have made the version.
   */
  *#walk(start: string, excluded: string[]): Generator<CommittedVersion> {
    const logFrom = (at: string, count: number): Logged[] => {
      const { commits, complaint } = log(this.#repository.git, [at, ...excluded.map((hash) => `^${hash}`)], this.#files.pathspecs(), count)
      this.#complaint ??= complaint
      // A clone without old trees cannot say what touched the root, but it does have `HEAD`'s files.
      const hasOnlyHead = complaint !== undefined && commits.length === 0 && at === this.#repository.head
      return hasOnlyHead ? log(this.#repository.git, [at], [], 1).commits : commits
    }
    let next: string | undefined = start
    for (let size = FIRST_PAGE; next !== undefined;) {
      const pathspecs = this.#files.pathspecs()
      const hasWidened = (): boolean => this.#files.pathspecs().length > pathspecs.length
      const page = logFrom(next, size)
      const batch = [next, ...page.slice(0, -1).flatMap(({ parents }) => parents.slice(0, 1))]
      for (const listed of page) {
        if (next === undefined) return
        const at = next
        let latest: Logged | undefined
        const logged = (): Logged => latest ?? (hasWidened() ? (latest = logFrom(at, 1)[0] ?? listed) : listed)
        this.#isEmpty = false
        yield this.#version(logged, at, batch)
        next = (latest = logged()).parents[0]
        if (hasWidened()) break
      }
      if (page.length === size) size = Math.min(size * 8, LARGEST_PAGE)
      else if (next !== undefined && !hasWidened()) {
        // Behind the commit that moved a root lie more under its old name.
        this.#moves.locator({ checkout: this.#checkout, commit: next, batch: [] })
        this.#isEmpty ??= true
        if (!hasWidened()) return
      }
    }
  }

  #version(logged: () => Logged, at: string, batch: string[]): CommittedVersion {
    const tree = { checkout: this.#checkout, commit: at, batch }
    const mergedBy = once(() => replayable(this.#merged(logged().parents)))
    return {
      ...this.#files.at(tree, this.#moves.locator(tree)),
      get commit() {
        return logged().commit
      },
      get label() {
        return logged().commit.hash.slice(0, 7)
      },
      get merged() {
        return logged().parents.length > 1 ? mergedBy : undefined
      },
    }
  }

  *#merged([first = '', ...others]: string[]): Generator<CommittedVersion> {
    for (const other of others) yield* this.#walk(other, [first])
  }
}

/** Can be walked many times, while `items` is walked once, and no further than is asked. */
function replayable<Item>(items: Iterator<Item>): Iterable<Item> {
  const seen: IteratorResult<Item>[] = []
  return {
    [Symbol.iterator]() {
      let index = 0
      return { next: () => (seen[index++] ??= items.next()) }
    },
  }
}
