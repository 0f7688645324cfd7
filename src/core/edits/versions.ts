import { cached } from '../base/collections'
import { baseNameOf, joinPath } from '../base/paths'
import type { Parser } from '../config/parse-cache'
import { remembering } from '../config/remembering'
import type { FileSource } from '../config/types'
import { unlessUnreadable } from '../eval/data-files'
import { parse, type ParsedFile } from '../hcl/parse'
import { SourceFile } from '../hcl/source'
import { RootModel } from '../model/root-model'

/** What stands in for one file: a syntax tree, a text, or nothing where the file is gone. */
export interface Patch {
  path: string
  content: ParsedFile | string | undefined
}

export function fileAt({ source }: RootModel, path: string): SourceFile | undefined {
  // Terraform reports a file that cannot be read, if it matters.
  const text = unlessUnreadable(() => source.read(path))
  return text === undefined ? undefined : new SourceFile(path, text)
}

const patchedModels = new WeakSet<RootModel>()

/** Such a version may have a patched tree over unchanged text. */
export const isPatched = (model: RootModel): boolean => patchedModels.has(model)

/** Makes models of other versions of today's files. A text that several versions share is parsed once. */
export class Versions {
  readonly today: RootModel
  readonly #parsed = new Map<string, Map<string, ParsedFile>>()

  constructor(today: RootModel) {
    this.today = today
    for (const [name, parsed] of today.parsed) this.#parsed.set(name, new Map([[parsed.file.text, parsed]]))
  }

  parse(name: string, text: string): ParsedFile {
    const byText = cached(this.#parsed, name, () => new Map<string, ParsedFile>())
    return cached(byText, text, () => parse(name, text))
  }

  modelOf(source: FileSource): RootModel {
    return this.#model(remembering(source), { parse: (name, text) => this.parse(name, text) })
  }

  /** `model` with one file changed. A file or folder that only `other` has can still be read, as the patch may name it. */
  patched(model: RootModel, { path, content }: Patch, other: RootModel): RootModel {
    const { source } = model
    const [dir, name] = [joinPath(path, '..'), baseNameOf(path)]
    const text = typeof content === 'object' ? content.file.text : content
    const patchedSource: FileSource = {
      ...source,
      list(at) {
        const names = source.list(at) ?? other.source.list(at)
        return at === dir ? [...(names ?? []).filter((each) => each !== name), ...(text === undefined ? [] : [name])].sort() : names
      },
      folders(at) {
        const next =
          `${dir}/`.startsWith(at === '.' ? '' : `${at}/`) && at !== dir ? dir.slice(at === '.' ? 0 : at.length + 1).split('/', 1) : []
        return [...new Set([...source.folders(at), ...next])]
      },
      read: (file) => (file === path ? text : (source.read(file) ?? other.source.read(file))),
    }
    const patched = this.#model(patchedSource, {
      parse: (file, given) => (file === path && typeof content === 'object' ? content : this.parse(file, given)),
    })
    patchedModels.add(patched)
    return patched
  }

  /** An installed module's old text is gone, so today's stands in for it whatever the old call asked for. */
  #model(source: FileSource, parser: Parser): RootModel {
    return new RootModel(source, { ...this.today.options, takesAnyInstalled: true }, parser)
  }
}
