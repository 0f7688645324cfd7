import { createHash } from 'node:crypto'
import path, { posix } from 'node:path'
import { cached } from '../../core/base/collections'
import { joinPath } from '../../core/base/paths'
import { isConfiguration, isVariables } from '../../core/config/module-files'
import type { FileSource } from '../../core/config/types'
import type { PastVersion } from '../../core/edits/history'
import { unlessUnreadable } from '../../core/eval/data-files'
import type { RootModel } from '../../core/model/root-model'
import { refuseLarge, relativePath } from '../files/disk'
import { realLocation } from '../files/location'
import { decodeSource } from '../files/source-text'
import type { Checkout } from './checkout'
import type { Listing } from './objects'
import { isInstalled, reachOf } from './reach'
import { placeIn, type Place, type Tree } from './tree'

/** A larger data file is read only when it is asked for. */
const MAX_READ_AHEAD = 2 ** 18

/** More than this come only from a module that calls itself through a link. */
const MAX_CALLED_DIRS = 5000

/** It may match more than module calls, which costs only a wider search. */
const LOCAL_SOURCE = /\bsource"?\s*[=:]\s*"(\.\.?\/[^"$]*)"/g

/** A call of a function that reads a file, where the path is written out. */
const NAMED_FILE = /\b(?:template)?file\w*\(\s*"(?:\$\{path\.(module|root)\}\/)?([^"$\n/][^"$\n]*)"/g

type FilePlace = Extract<Place, { kind: 'file' }>

/** Reads a root's files as commits hold them, and keeps track of which they are. */
export class CommittedFiles {
  readonly #model: RootModel
  readonly #folder: string
  readonly #checkout: Checkout
  /** Relative to the repository's top, like all below. Each grows as old versions read what today's does not. */
  readonly #moduleDirs = new Set<string>()
  readonly #files = new Set<string>()
  readonly #searchedDirs = new Set<string>()
  /** Of modules that only old versions call. The data files that those read are learnt too late to list the commits that touched them. */
  readonly #formerDirs = new Set<string>()
  /** By the size of those sets. */
  readonly #pathspecs = new Map<number, string[]>()
  readonly #anchors = new Map<string, string>()
  readonly #today = new Map<string, string | undefined>()
  readonly #todayNames = new Map<string, string[] | undefined>()
  readonly #located = new Map<string, string>()
  readonly #todayIds = new Map<string, string | undefined>()
  /** By blob and name; `undefined` where the blob does not give the text. */
  readonly #blobs = new Map<string, Buffer | 'unchanged' | undefined>()
  readonly #texts = new Map<Buffer, string>()
  /** The paths that the core has asked for, or that today's root reads. */
  readonly #asked: Set<string>
  readonly #calledDirs: Set<string>
  /** By folder, as one that was renamed has the same listing and blobs as before. */
  readonly #scanned = new Map<string, Set<Listing | string>>()

  constructor(model: RootModel, folder: string, checkout: Checkout) {
    this.#model = model
    this.#folder = folder
    this.#checkout = checkout
    const { moduleDirs, files, searchedDirs } = reachOf(model)
    this.#asked = new Set(files)
    this.#calledDirs = new Set(moduleDirs)
    // Both a link and what it leads to can be changed by a commit.
    const spellings = (name: string): string[] => [this.locate(name), this.#real(path.resolve(folder, name))].filter(isInRepository)
    for (const dir of moduleDirs.flatMap(spellings)) this.#moduleDirs.add(dir)
    for (const file of files.flatMap(spellings)) this.#files.add(file)
    for (const dir of searchedDirs.flatMap(spellings)) this.#searchedDirs.add(dir)
    for (const dir of [...this.#moduleDirs, ...Array.from(this.#files, (file) => posix.dirname(file))]) checkout.expect(dir)
  }

  /** Matches all that any version so far may read. */
  pathspecs(): string[] {
    return cached(this.#pathspecs, this.#moduleDirs.size + this.#files.size, () => this.#findPathspecs())
  }

  #findPathspecs(): string[] {
    const searched = [...this.#searchedDirs, ...this.#formerDirs]
    const isCovered = (file: string): boolean =>
      (isSource(file) && this.#moduleDirs.has(posix.dirname(file))) || searched.some((dir) => dir === '.' || file.startsWith(`${dir}/`))
    const submodules = [...this.#moduleDirs, ...this.#files].flatMap(foldersTo).filter((dir) => this.#checkout.nested(dir))
    const literal = new Set([...searched, ...submodules, ...[...this.#files].filter((file) => !isCovered(file))])
    return [
      ...[...this.#moduleDirs].flatMap((dir) =>
        ['*.tf', '*.tofu', '*.tfvars', '*.tf*.json', '*.tofu.json'].map(
          (name) => `:(glob)${posix.join(dir.replace(/[*?[\\]/g, '\\$&'), name)}`,
        ),
      ),
      ...Array.from(literal, (name) => `:(literal)${name}`),
    ].filter((pathspec) => !pathspec.includes('\n'))
  }

  /** Has the commits that touched an old name listed too. */
  follow(kind: 'module' | 'file', name: string): void {
    ;(kind === 'module' ? this.#moduleDirs : this.#files).add(name)
  }

  /** From a path of the core to one from the repository's top. Links are left as they are, since a commit may hold others. */
  locate(name: string): string {
    return cached(this.#located, name, () => this.#locateNow(name))
  }

  #locateNow(name: string): string {
    const [, up = '', rest = ''] = /^((?:\.\.(?:\/|$))*)(.*)$/s.exec(joinPath(name)) ?? []
    const anchor = cached(this.#anchors, up, () => this.#real(path.resolve(this.#folder, up)))
    return isInRepository(anchor) ? joinPath(anchor, rest) : this.#real(path.resolve(this.#folder, name))
  }

  /** `locate` says where the commit keeps a path. */
  at(tree: Tree, locate: (name: string) => string): Omit<PastVersion, 'label'> {
    const today = this.#model.source
    const places = new Map<string, Place | undefined>()
    const placeOf = (name: string): Place | undefined =>
      cached(places, name, () => (isInstalled(this.#model, name) ? undefined : placeIn(tree, locate(name))))
    const readAhead = (): string[] => this.#readAhead(tree, locate)

    const namesIn = (dir: string, wantsFolders: boolean): string[] | undefined => {
      const place = placeOf(dir)
      const current = cached(this.#todayNames, `${wantsFolders} ${dir}`, () => (wantsFolders ? today.folders(dir) : today.list(dir)))
      if (!place) return current
      const committed = place.kind === 'folder' ? [...place.listing] : []
      const own = committed.flatMap(([name, { kind }]) => ((kind === 'folder' || kind === 'submodule') === wantsFolders ? [name] : []))
      const recorded = new Set(own)
      const unrecorded = (current ?? []).filter((name) => !recorded.has(name) && name !== '.git' && !placeOf(joinPath(dir, name)))
      return place.kind === 'folder' || unrecorded.length > 0 ? [...own, ...unrecorded].sort() : undefined
    }

    const source: FileSource = {
      ...today,
      list: (dir) => namesIn(dir, false),
      folders: (dir) => namesIn(dir, true) ?? [],
      read: (name) => {
        const place = placeOf(name)
        if (!place) return today.read(name)
        if (place.kind === 'folder') throw new Error(`${posix.basename(name)} is not a regular file`)
        if (place.kind === 'absent') return undefined
        const bytes = this.#bytesOf(name, place, readAhead)
        if (!Buffer.isBuffer(bytes)) return this.#todayText(name) ?? today.read(name)
        refuseLarge(name, bytes.length)
        const text = cached(this.#texts, bytes, () => decodeSource(name, bytes))
        return text === this.#todayText(name) ? this.#todayText(name) : text
      },
      bytes: (name) => {
        const place = placeOf(name)
        if (place && place.kind !== 'file') return undefined
        const bytes = place && this.#bytesOf(name, place, readAhead)
        return Buffer.isBuffer(bytes) ? bytes : today.bytes?.(name)
      },
      identify: (dir) => {
        const place = placeOf(dir)
        return place ? path.join(place.tree.checkout.git.folder, place.path) : today.identify(dir)
      },
    }
    const records = (name: string): boolean => {
      const place = placeOf(name)
      return place !== undefined && (place.kind !== 'file' || this.#bytesOf(name, place, readAhead) !== undefined)
    }
    this.#findCalls(source, placeOf)
    return { source, records }
  }

  /** Learns of the modules and files that only an old version names, before the core loads it, as they decide which commit made it. */
  #findCalls(source: FileSource, placeOf: (name: string) => Place | undefined): void {
    for (const dir of this.#calledDirs) {
      const place = placeOf(dir)
      const scanned = cached(this.#scanned, dir, () => new Set<Listing | string>())
      if (place?.kind !== 'folder' || scanned.has(place.listing)) continue
      scanned.add(place.listing)
      for (const [name, { id }] of place.listing) {
        if (!isConfiguration(name)) continue
        if (place.tree.checkout === this.#checkout && !this.#moduleDirs.has(place.path)) {
          this.#moduleDirs.add(place.path)
          this.#formerDirs.add(place.path)
        }
        if (scanned.has(id)) continue
        scanned.add(id)
        const text = unlessUnreadable(() => source.read(joinPath(dir, name))) ?? ''
        for (const [, anchor, file = ''] of text.matchAll(NAMED_FILE)) {
          const read = placeOf(joinPath(anchor === 'module' ? dir : this.#model.options.root, file))
          if (read?.kind === 'file' && read.tree.checkout === this.#checkout) this.#files.add(read.path)
        }
        if (this.#calledDirs.size < MAX_CALLED_DIRS)
          for (const [, called = ''] of text.matchAll(LOCAL_SOURCE)) this.#calledDirs.add(joinPath(dir, called))
      }
    }
  }

  /** What a checkout would put on the disk. */
  #bytesOf(name: string, { tree, path: file, id }: FilePlace, readAhead: () => string[]): Buffer | 'unchanged' | undefined {
    const { checkout } = tree
    this.#asked.add(name)
    if (checkout === this.#checkout) this.#files.add(file)
    return cached(this.#blobs, `${id} ${name}`, () => {
      if (id === this.#todayId(name, id)) return 'unchanged'
      const conversion = checkout.conversion(file)
      const blob = conversion.isFiltered ? undefined : checkout.objects.blob(id, checkout === this.#checkout ? readAhead : undefined)
      if (!blob || blob.includes('\r\n') || blob.includes(0)) return blob
      // Where Git normalises line ends it has no record of them, so they are taken to have been today's.
      const current = this.#todayText(name)
      if (!(current === undefined ? conversion.getsCrlf : current.includes('\r\n') && conversion.isNormalised)) return blob
      if (current?.replaceAll('\r\n', '\n') === blob.toString()) return 'unchanged'
      return Buffer.from(blob.toString('latin1').replaceAll('\n', '\r\n'), 'latin1')
    })
  }

  /** The blobs, in this commit and the rest of its batch, that differ from today's files. */
  #readAhead({ checkout, commit, batch }: Tree, locate: (name: string) => string): string[] {
    const ids = new Set<string>()
    for (const name of this.#asked) {
      if (!isSource(name) && (this.#todayText(name)?.length ?? Infinity) > MAX_READ_AHEAD) continue
      const file = locate(name)
      if (!isInRepository(file)) continue
      const [dir, base] = [posix.dirname(file), posix.basename(file)]
      for (const at of [commit, ...batch]) {
        const entry = checkout.objects.listing(at, dir, batch)?.get(base)
        if (entry?.kind === 'file' && entry.id !== this.#todayId(name, entry.id)) ids.add(entry.id)
      }
    }
    return [...ids]
  }

  #todayText(name: string): string | undefined {
    return cached(this.#today, name, () => unlessUnreadable(() => this.#model.source.read(name)))
  }

  /** The id that today's file would have, by the same hash as `like`. It spares most blobs from being read. */
  #todayId(name: string, like: string): string | undefined {
    return cached(this.#todayIds, name, () => {
      const bytes = unlessUnreadable(() => this.#model.source.bytes?.(name))
      const hash = createHash(like.length === 64 ? 'sha256' : 'sha1')
      return bytes && hash.update(`blob ${bytes.length}\0`).update(bytes).digest('hex')
    })
  }

  #real(absolute: string): string {
    return unlessUnreadable(() => relativePath(this.#checkout.git.folder, realLocation(absolute))) ?? '..'
  }
}

const isSource = (file: string): boolean => isConfiguration(file) || isVariables(file)

const isInRepository = (file: string): boolean => file.split('/')[0] !== '..' && !path.isAbsolute(file)

/** `a` and `a/b`, for `a/b`. */
function foldersTo(name: string): string[] {
  return name === '.' ? [] : [...foldersTo(posix.dirname(name)), name]
}
