import { posix } from 'node:path'
import { cached } from '../../core/base/collections'
import type { Git } from './git'

export interface Entry {
  kind: 'file' | 'folder' | 'link' | 'submodule'
  id: string
}

export type Listing = ReadonlyMap<string, Entry>

const KINDS: Record<string, Entry['kind']> = { '40000': 'folder', '120000': 'link', '160000': 'submodule' }

/**
 * One repository's trees and blobs. Starting Git costs far more than reading an object, so a miss also reads what is likely to be
 * asked next: every folder asked for so far, in each commit of the same `batch`.
 */
export class Objects {
  /** Some object was not in this clone. */
  isIncomplete = false
  readonly #git: Git
  readonly #folders = new Set(['.'])
  readonly #listings = new Map<string, Listing | undefined>()
  readonly #trees = new Map<string, Listing>()
  readonly #blobs = new Map<string, Buffer | undefined>()

  constructor(git: Git) {
    this.#git = git
  }

  expect(folder: string): void {
    for (let dir = folder; !this.#folders.has(dir); dir = posix.dirname(dir)) this.#folders.add(dir)
  }

  /** `undefined` when the commit has no such folder, or this clone lacks it. */
  listing(commit: string, dir: string, batch: string[]): Listing | undefined {
    const nameOf = (at: string, folder: string): string => `${at}:${folder === '.' ? '' : folder}`
    const needed = nameOf(commit, dir)
    if (!this.#listings.has(needed)) {
      this.expect(dir)
      const names = [...new Set([commit, ...batch])]
        .flatMap((at) => Array.from(this.#folders, (folder) => nameOf(at, folder)))
        .filter((name) => !this.#listings.has(name))
      for (const [name, object] of this.#read(needed, names)) {
        const tree = object?.type === 'tree' ? cached(this.#trees, object.id, () => parseTree(object)) : undefined
        this.#listings.set(name, tree)
      }
    }
    return this.#listings.get(needed)
  }

  /** `undefined` when this clone lacks it. */
  blob(id: string, likelyNext: () => string[] = () => []): Buffer | undefined {
    if (!this.#blobs.has(id)) {
      const ids = likelyNext().filter((other) => !this.#blobs.has(other))
      for (const [name, object] of this.#read(id, ids)) this.#blobs.set(name, object?.bytes)
    }
    const bytes = this.#blobs.get(id)
    if (!bytes) this.isIncomplete = true
    return bytes
  }

  /** Git gives up at the first object that a partial clone lacks, so `needed` goes first, and what follows the gap is left unread. */
  #read(needed: string, others: string[]): Map<string, GitObject | undefined> {
    const found = new Map<string, GitObject | undefined>()
    const names = [...new Set([needed, ...others])].filter((name) => !name.includes('\n'))
    const { bytes } = this.#git.run(['cat-file', '--batch'], names.map((name) => `${name}\n`).join(''))
    let offset = 0
    for (const name of names) {
      const end = bytes.indexOf('\n', offset)
      if (end < 0) return found.set(name, undefined).set(needed, found.get(needed))
      const [, id, type = '', size] = /^([\da-f]+) (\w+) (\d+)$/.exec(bytes.toString('utf8', offset, end)) ?? []
      offset = id ? end + Number(size) + 2 : end + 1
      found.set(name, id && offset <= bytes.length ? { id, type, bytes: bytes.subarray(end + 1, offset - 1) } : undefined)
    }
    return found.set(needed, found.get(needed))
  }
}

interface GitObject {
  id: string
  type: string
  bytes: Buffer
}

/** Each entry is a mode, a space, a name, a NUL and a binary id. */
function parseTree({ id, bytes }: GitObject): Listing {
  const entries = new Map<string, Entry>()
  for (let offset = 0; offset < bytes.length;) {
    const space = bytes.indexOf(' ', offset)
    const nul = bytes.indexOf(0, space)
    const kind = KINDS[bytes.toString('latin1', offset, space)] ?? 'file'
    offset = nul + 1 + id.length / 2
    entries.set(bytes.toString('utf8', space + 1, nul), { kind, id: bytes.toString('hex', nul + 1, offset) })
  }
  return entries
}
