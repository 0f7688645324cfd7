import { cached, once } from '../base/collections'
import { isAbsolutePath, joinPath } from '../base/paths'
import { rememberingTexts } from '../base/recent'
import type { FileSource } from '../config/types'
import type { Expression } from '../hcl/ast'
import { parseTemplateFile } from '../hcl/parse'
import { SourceFile } from '../hcl/source'
import { bytesBehind } from './file-bytes'

/** Past this many files and folders, what `fileset` finds is left to Terraform. */
const MAX_LISTED = 20_000

const filesWith = rememberingTexts(() => new Map<string, SourceFile>())
const dataFiles = new WeakSet<SourceFile>()
const templates = new WeakMap<SourceFile, Expression | undefined>()

/** A file that a function read. Evaluators that see the same text share it. */
export function dataFile(path: string, text: string): SourceFile {
  const file = cached(filesWith(text), path, () => new SourceFile(path, text))
  dataFiles.add(file)
  return file
}

export const isDataFile = (file: SourceFile): boolean => dataFiles.has(file)

/** The files that functions read in one evaluation. What cannot be read is `undefined`; Terraform reports it if it matters. */
export class DataFiles {
  /** Every file that a function named, whether or not it exists. */
  readonly named = new Set<string>()
  /** The folders under which a new file could be found by `fileset`. */
  readonly searched = new Set<string>()
  readonly #source: FileSource
  readonly #rootDir: string
  readonly #texts = new Map<string, string | undefined>()
  readonly #bytes = new Map<string, Uint8Array | undefined>()

  constructor(source: FileSource, rootDir: string) {
    this.#source = source
    this.#rootDir = rootDir
  }

  get home(): string | undefined {
    return this.#source.home
  }

  readonly workingDirectory = once(() => this.#source.workingDirectory?.(this.#rootDir))

  /** A path as a function is given it, relative to the opened folder. */
  resolve(written: string): string | undefined {
    if (written.startsWith('~'))
      return this.home && /^~([/\\]|$)/.test(written) ? this.#source.relative(this.home + written.slice(1)) : undefined
    return isAbsolutePath(written) ? this.#source.relative(written) : joinPath(this.#rootDir, written)
  }

  note(path: string): void {
    this.named.add(path)
  }

  textAt(path: string): string | undefined {
    return cached(this.#texts, path, () => unlessUnreadable(() => this.#source.read(path)))
  }

  bytesAt(path: string): Uint8Array | undefined {
    const text = this.textAt(path)
    if (text === undefined) return undefined
    return cached(this.#bytes, path, () => unlessUnreadable(() => bytesBehind(text, this.#source.bytes?.(path))))
  }

  /** `undefined` where the source cannot tell, or where what is there cannot be read. */
  kindAt(path: string): 'file' | 'folder' | 'nothing' | undefined {
    if (this.textAt(path) !== undefined) return 'file'
    return unlessUnreadable(() => {
      const parent = joinPath(path, '..')
      if (path === '.' || this.#source.folders(parent).some((name) => joinPath(parent, name) === path)) return 'folder'
      return this.#source.read(path) === undefined ? 'nothing' : undefined
    })
  }

  templateAt(path: string): Expression | undefined {
    const text = this.textAt(path)
    if (text === undefined) return undefined
    const file = dataFile(path, text)
    if (!templates.has(file)) templates.set(file, parseTemplateFile(file))
    return templates.get(file)
  }

  /** The files at most `depth` levels under a folder, relative to it. */
  below(dir: string, depth: number): string[] | undefined {
    this.searched.add(dir)
    return unlessUnreadable(() => {
      const found: string[] = []
      const folders = [{ prefix: '', level: 1 }]
      for (const { prefix, level } of folders) {
        const here = joinPath(dir, prefix)
        for (const name of this.#source.list(here) ?? []) found.push(prefix + name)
        for (const name of this.#source.folders(here)) if (level < depth) folders.push({ prefix: `${prefix}${name}/`, level: level + 1 })
        if (found.length + folders.length > MAX_LISTED) return undefined
      }
      return found
    })
  }
}

export function unlessUnreadable<Found>(read: () => Found): Found | undefined {
  try {
    return read()
  } catch {
    return undefined
  }
}
