import { cached, once } from '../base/collections'
import { joinPath } from '../base/paths'
import type { Diagnostic } from '../base/range'
import { defineModule } from '../config/definition'
import { isLocalSource, loadFile } from '../config/load'
import { isConfiguration, isOverride } from '../config/module-files'
import type { FileSource, ModuleDefinition } from '../config/types'
import { blocksOf, stringOf } from '../hcl/ast'
import { parse, type ParsedFile } from '../hcl/parse'
import type { RootModel } from '../model/root-model'

/** One directory of configuration. It holds the files of both Terraform and OpenTofu, as both must go on working. */
export interface Folder {
  dir: string
  files: ParsedFile[]
  definition: ModuleDefinition
  /** The test files that run this module and no other, so that every name in them is its own. */
  tests: () => ParsedFile[]
  /** Of its syntax, and of files that cannot be read. */
  errors: Diagnostic[]
  /** Downloaded by `init`. */
  installed: boolean
}

/** Modules by directory, whichever root calls them. A directory that is reached by several paths is one folder. */
export class Folders {
  readonly source: FileSource
  readonly model: RootModel
  readonly #folders = new Map<string, Folder>()
  readonly #identities = new Map<string, string>()

  constructor(model: RootModel, source: FileSource) {
    this.model = model
    this.source = source
  }

  at(dir: string): Folder {
    const identity = cached(this.#identities, dir, () => this.source.identify(dir))
    return cached(this.#folders, identity, () => this.#load(dir))
  }

  /** The module that a call leads to, where it is at hand. */
  calledBy({ dir, definition }: Folder, name: string): Folder | undefined {
    const call = definition.calls.get(name)
    const source = call && stringOf(call.body, 'source')
    if (source !== undefined && isLocalSource(source)) return this.at(joinPath(dir, source))
    const called = this.model.configuration.modules.find((module) => module.call?.name === name && module.parent?.definition?.dir === dir)
    return called?.definition && this.at(called.definition.dir)
  }

  /** `errors` gains the reason why the file cannot be read, or else those of its syntax. */
  parse(path: string, errors: Diagnostic[]): ParsedFile | undefined {
    const known = this.model.parsed.get(path)
    const parsed = loadFile(this.source, { parse: (name, text) => (known?.file.text === text ? known : parse(name, text)) }, path, errors)
    errors.push(...(parsed?.diagnostics ?? []))
    return parsed
  }

  #testsIn(dir: string): ParsedFile[] {
    const paths = [dir, joinPath(dir, 'tests')].flatMap((each) => (this.source.list(each) ?? []).map((name) => joinPath(each, name)))
    const runsOwnModule = ({ body }: ParsedFile): boolean => blocksOf(body, 'run').every((run) => blocksOf(run.body, 'module').length === 0)
    const tests = paths.flatMap((path) => (/\.(tftest|tofutest)\.hcl$/.test(path) && this.parse(path, [])) || [])
    return tests.filter((test) => test.diagnostics.length === 0 && runsOwnModule(test))
  }

  #load(dir: string): Folder {
    const names = (this.source.list(dir) ?? []).filter((name) => isConfiguration(name) && !name.startsWith('.'))
    const errors: Diagnostic[] = []
    const ordered = [...names.filter((name) => !isOverride(name)), ...names.filter(isOverride)]
    const files = ordered.flatMap((name) => this.parse(joinPath(dir, name), errors) ?? [])
    const installed =
      dir.split('/').includes('.terraform') ||
      this.model.configuration.modules.some((module) => module.installed && module.definition?.dir === dir)
    return { dir, files, definition: defineModule(dir, files), tests: once(() => this.#testsIn(dir)), errors, installed }
  }
}
