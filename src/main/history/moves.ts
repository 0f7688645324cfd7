import { posix } from 'node:path'
import { groupBy } from '../../core/base/collections'
import { joinPath, relativePath } from '../../core/base/paths'
import { isConfiguration } from '../../core/config/module-files'
import type { RootModel } from '../../core/model/root-model'
import type { CommittedFiles } from './committed-files'
import { placeIn, type Tree } from './tree'

/** How many commits are compared with the index, at most. One that comes before the root existed finds nothing. */
const MAX_SEARCHES = 8

/** Finds the root module and its `-var-file`s under their old names. What else was renamed, the old source names itself. */
export class Moves {
  readonly #files: CommittedFiles
  readonly #root: string
  readonly #varFiles: string[]
  /** By today's path from the repository's top. */
  readonly #oldNames = new Map<string, string[]>()
  readonly #searched = new Set<string>()

  constructor({ options }: RootModel, files: CommittedFiles) {
    this.#files = files
    this.#root = options.root
    this.#varFiles = (options.inputs ?? []).flatMap((input) => (input.kind === 'file' ? [input.path] : []))
  }

  /** Gives, for a path of the core, where the commit keeps it. */
  locator(tree: Tree): (name: string) => string {
    const root = this.#files.locate(this.#root)
    const oldRoot = this.#nameIn(tree, root, 'module') ?? root
    const locate = (name: string): string =>
      oldRoot === root ? this.#files.locate(name) : joinPath(oldRoot, relativePath(root, this.#files.locate(name)))
    const moved = new Map(
      this.#varFiles
        .filter((name) => placeIn(tree, locate(name))?.kind === 'absent')
        .map((name) => [name, this.#nameIn(tree, this.#files.locate(name), 'file')]),
    )
    return (name) => moved.get(name) ?? locate(name)
  }

  #nameIn(tree: Tree, today: string, kind: 'module' | 'file'): string | undefined {
    const isThere = (name: string): boolean => {
      const place = placeIn(tree, name)
      if (kind === 'file' || !place) return place?.kind !== 'absent'
      return place.kind === 'folder' && [...place.listing.keys()].some(isConfiguration)
    }
    const known = [today, ...(this.#oldNames.get(today) ?? [])].find(isThere)
    const search = `${tree.commit} ${today}`
    if (known !== undefined || this.#searched.has(search) || this.#searched.size >= MAX_SEARCHES) return known
    this.#searched.add(search)
    const renames = renamesSince(tree)
    const candidates = renames.flatMap(([from, to]) => {
      if (kind === 'file') return to === today ? [from] : []
      return isConfiguration(to) && posix.dirname(to) === today ? [posix.dirname(from)] : []
    })
    const [commonest] = [...groupBy(candidates, (name) => name).values()].sort((a, b) => b.length - a.length)
    const [found] = commonest ?? []
    if (found === undefined) return undefined
    this.#oldNames.set(today, [found, ...(this.#oldNames.get(today) ?? [])])
    this.#files.follow(kind, found)
    return found
  }
}

/** Up to the index, so that a `git mv` counts before it is committed. No file on disk is read, so no filter runs. */
function renamesSince({ checkout, commit }: Tree): [from: string, to: string][] {
  const fields = checkout.git.fields(['diff-index', '--cached', '-z', '--name-status', '--find-renames', '--diff-filter=R', commit, '--'])
  return fields.flatMap((_, index): [string, string][] => (index % 3 === 0 ? [[fields[index + 1] ?? '', fields[index + 2] ?? '']] : []))
}
