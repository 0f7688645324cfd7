import type { CommittedVersion } from '../../core/edits/history'
import type { RootModel } from '../../core/model/root-model'
import { Checkout } from './checkout'
import { CommittedFiles } from './committed-files'
import { log, type Logged } from './log'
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
  #complaint: string | undefined
  #isEmpty = false

  constructor(repository: Repository, model: RootModel, folder: string) {
    this.#repository = repository
    this.#checkout = new Checkout(repository.git)
    this.#files = new CommittedFiles(model, folder, this.#checkout)
    this.all = replayable(this.#walk(repository.head, []))
  }

  base({ ref, hash }: Base): CommittedVersion | undefined {
    const [logged] = log(this.#repository.git, [hash], [], 1).commits
    return logged && { ...this.#version(logged, hash, []), label: ref }
  }

  shortfall(): string | undefined {
    if (this.#repository.isShallow) return `This clone is shallow, so older commits are missing. ${DEEPEN}`
    if (this.#checkout.objects.isIncomplete || this.#complaint?.includes('lazy fetching'))
      return 'This clone lacks some old files, and Whyform never fetches. Clone without --filter, or run git fetch --refetch --no-filter.'
    if (this.#complaint !== undefined) return `Git could not list all the commits: ${this.#complaint}.`
    return this.#isEmpty ? 'None of this root module’s files is committed.' : undefined
  }

  /** Each version is read where it last stood, just before the next commit, so that it also has the files which that one stopped using. */
  *#walk(start: string, excluded: string[]): Generator<CommittedVersion> {
    let next: string | undefined = start
    for (let size = FIRST_PAGE; next !== undefined; size = Math.min(size * 8, LARGEST_PAGE)) {
      const pathspecs = this.#files.pathspecs()
      const { commits, complaint } = log(this.#repository.git, [next, ...excluded.map((hash) => `^${hash}`)], pathspecs, size)
      this.#complaint ??= complaint
      if (next === this.#repository.head) this.#isEmpty = commits.length === 0
      const batch = [next, ...commits.slice(0, -1).flatMap(({ parents }) => parents.slice(0, 1))]
      for (const logged of commits) {
        if (next === undefined) return
        yield this.#version(logged, next, batch)
        next = logged.parents[0]
      }
      // A version that read other files than today's may have more commits behind it.
      if (commits.length < size && (commits.length === 0 || this.#files.pathspecs().length === pathspecs.length)) return
    }
  }

  #version({ commit, parents: [first, ...others] }: Logged, at: string, batch: string[]): CommittedVersion {
    const files = this.#files.at({ checkout: this.#checkout, commit: at, batch }, (name) => this.#files.locate(name))
    const version = { label: commit.hash.slice(0, 7), commit, ...files }
    if (first === undefined || others.length === 0) return version
    const merged = replayable(this.#merged(first, others))
    return { ...version, merged: () => merged }
  }

  *#merged(first: string, others: string[]): Generator<CommittedVersion> {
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
