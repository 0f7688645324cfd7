import { existsSync, lstatSync, readdirSync } from 'node:fs'
import path, { posix } from 'node:path'
import { cached, once } from '../../core/base/collections'
import type { Git } from './git'
import { Objects } from './objects'

/** What Git does to a file between the repository and the disk. */
export interface Conversion {
  /** By a program, such as Git LFS or git-crypt, so that the blob is not the text. */
  isFiltered: boolean
  /** It is committed with LF, whatever its line ends on disk. */
  isNormalised: boolean
  /** A fresh checkout gives it CRLF. */
  getsCrlf: boolean
}

const ATTRIBUTES = ['text', 'eol', 'filter', 'ident']

/** One working tree and its repository. Paths are relative to its top. */
export class Checkout {
  readonly git: Git
  readonly objects: Objects
  readonly #folders = new Set<string>()
  readonly #names = new Map<string, string[]>()
  readonly #ignored = new Map<string, boolean>()
  readonly #attributes = new Map<string, Record<string, string>>()
  readonly #nested = new Map<string, Checkout | undefined>()

  constructor(git: Git) {
    this.git = git
    this.objects = new Objects(git)
  }

  /** Has the folder asked about together with the first that is needed. */
  expect(folder: string): void {
    this.#folders.add(folder)
    this.objects.expect(folder)
  }

  /** The submodule, or other repository, that is checked out at `dir`. */
  nested(dir: string): Checkout | undefined {
    const top = path.join(this.git.folder, dir)
    return cached(this.#nested, dir, () => (existsSync(path.join(top, '.git')) ? new Checkout(this.git.in(top)) : undefined))
  }

  /** Whether it is on disk, untracked and ignored. */
  ignores(file: string): boolean {
    if (!this.#namesIn(posix.dirname(file)).includes(posix.basename(file))) return false
    if (!this.#ignored.has(file)) {
      const asked = this.#withNeighbours(file, this.#ignored)
      // The prefix keeps a name that starts with a colon from being read as a pattern.
      const ignored = new Set(
        this.git.fields(
          ['check-ignore', '-z', '--stdin'],
          asked.map((each) => `./${each}`),
        ),
      )
      for (const each of asked) this.#ignored.set(each, ignored.has(`./${each}`))
    }
    return this.#ignored.get(file) === true
  }

  conversion(file: string): Conversion {
    if (!this.#attributes.has(file)) {
      const asked = this.#withNeighbours(file, this.#attributes)
      const fields = this.git.fields(['check-attr', '-z', '--stdin', ...ATTRIBUTES], asked)
      for (const each of asked) this.#attributes.set(each, {})
      for (let index = 0; index < fields.length; index += 3) {
        const [name = '', attribute = '', value = ''] = fields.slice(index, index + 3)
        if (value !== 'unspecified') cached(this.#attributes, name, (): Record<string, string> => ({}))[attribute] = value
      }
    }
    const { text, eol, filter = 'unset', ident } = this.#attributes.get(file) ?? {}
    const autocrlf = this.#autocrlf
    return {
      isFiltered: filter !== 'unset' || ident === 'set',
      get isNormalised() {
        return text !== 'unset' && (text !== undefined || eol !== undefined || autocrlf() !== 'false')
      },
      get getsCrlf() {
        return text !== 'unset' && (eol ? eol === 'crlf' : autocrlf() === 'true')
      },
    }
  }

  readonly #autocrlf = once(() => this.git.run(['config', '--type=bool-or-str', '--get', 'core.autocrlf']).text.trim() || 'false')

  #withNeighbours(file: string, answered: ReadonlyMap<string, unknown>): string[] {
    this.#folders.add(posix.dirname(file))
    const neighbours = [...this.#folders].flatMap((dir) => this.#namesIn(dir).map((name) => posix.join(dir, name)))
    return [...new Set([file, ...neighbours])].filter((each) => !answered.has(each))
  }

  /** Nothing for a folder behind a link or in another repository, as one such path makes Git refuse a whole batch. */
  #namesIn(dir: string): string[] {
    return cached(this.#names, dir, () => {
      const parent = posix.dirname(dir)
      try {
        if (dir !== '.' && (!this.#namesIn(parent).includes(posix.basename(dir)) || this.nested(dir))) return []
        const folder = path.join(this.git.folder, dir)
        return dir !== '.' && lstatSync(folder).isSymbolicLink() ? [] : readdirSync(folder).filter((name) => name !== '.git')
      } catch {
        return []
      }
    })
  }
}
