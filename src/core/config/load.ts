import { cached } from '../base/collections'
import { UserError } from '../base/errors'
import { MAX_MODULE_DEPTH, MAX_MODULES } from '../base/limits'
import { joinPath } from '../base/paths'
import type { Diagnostic } from '../base/range'
import type { Flavour } from '../base/version'
import { attributeOf, stringOf } from '../hcl/ast'
import type { ParsedFile } from '../hcl/parse'
import { rangeOf, type SourceFile } from '../hcl/source'
import { defineModule } from './definition'
import { readManifest, sameSource, type InstalledModule } from './manifest'
import { moduleFiles } from './module-files'
import type { Parser } from './parse-cache'
import type { Configuration, FileSource, ModuleCall, ModuleDefinition, ModuleNode } from './types'

export interface LoadOptions {
  root: string
  flavour: Flavour
  dataDir?: string
  takesAnyInstalled?: boolean
}

export const isLocalSource = (source: string): boolean => /^\.\.?[/\\]/.test(source)

/** Parses one file. One that cannot be read becomes a diagnostic. */
export function loadFile(source: FileSource, cache: Parser, path: string, diagnostics: Diagnostic[]): ParsedFile | undefined {
  let text: string | undefined
  try {
    text = source.read(path)
  } catch (error) {
    const start = { line: 1, column: 1 }
    diagnostics.push({
      severity: 'error',
      summary: `Cannot read ${path}`,
      detail: (error as Error).message,
      range: { filename: path, start, end: start },
    })
  }
  return text === undefined ? undefined : cache.parse(path, text)
}

/** Enough for today's files to outlast a few other versions that share the first of them. */
const DEFINITIONS_KEPT = 4

const defined = new WeakMap<ParsedFile, { files: ParsedFile[]; definition: ModuleDefinition }[]>()

/** A module none of whose files was parsed again keeps its definition. */
function definitionOf(dir: string, files: ParsedFile[]): ModuleDefinition {
  const known = (files[0] && defined.get(files[0])) ?? []
  const isSame = (other: ParsedFile[]): boolean => other.length === files.length && other.every((file, index) => file === files[index])
  if (known[0] && isSame(known[0].files)) return known[0].definition
  const entry = known.find((each) => isSame(each.files)) ?? { files, definition: defineModule(dir, files) }
  if (files[0]) defined.set(files[0], [entry, ...known.filter((each) => each !== entry)].slice(0, DEFINITIONS_KEPT))
  return entry.definition
}

const listed = new WeakMap<string[], { dir: string; flavour: Flavour; paths: string[] }>()

/** A source that remembers its answers gives the same `names` for every keystroke. */
function pathsIn(dir: string, names: string[], flavour: Flavour): string[] {
  const known = listed.get(names)
  if (known?.dir === dir && known.flavour === flavour) return known.paths
  const paths = moduleFiles(names, flavour).map((name) => joinPath(dir, name))
  listed.set(names, { dir, flavour, paths })
  return paths
}

const localDirs = new WeakMap<ModuleCall, string>()

export function loadConfiguration(source: FileSource, options: LoadOptions, cache: Parser): Configuration {
  return new Loader(source, options, cache).load()
}

class Loader {
  readonly #source: FileSource
  readonly #options: LoadOptions
  readonly #cache: Parser
  readonly #definitions = new Map<string, ModuleDefinition | undefined>()
  readonly #identities = new Map<string, string>()
  readonly #files = new Map<string, SourceFile>()
  readonly #diagnostics: Diagnostic[] = []
  readonly #reported = new Set<ModuleCall>()
  #manifest: Map<string, InstalledModule> | undefined

  constructor(source: FileSource, options: LoadOptions, cache: Parser) {
    this.#source = source
    this.#options = options
    this.#cache = cache
  }

  load(): Configuration {
    const dir = joinPath(this.#options.root)
    const definition = this.#define(dir) ?? defineModule(dir, [])
    const root: Configuration['root'] = {
      address: '',
      prefix: '',
      parent: undefined,
      call: undefined,
      source: '',
      definition,
      installed: false,
      children: new Map(),
    }
    const modules: ModuleNode[] = [root]
    for (const parent of modules) {
      for (const call of parent.definition?.calls.values() ?? []) {
        const child = this.#call(parent, call)
        parent.children.set(call.name, child)
        if (modules.push(child) > MAX_MODULES) {
          throw new UserError(`This configuration makes more than ${MAX_MODULES} module calls.`, 'Open one of its modules on its own.')
        }
      }
    }
    return { flavour: this.#options.flavour, root, modules, files: this.#files, diagnostics: this.#diagnostics }
  }

  #define(dir: string): ModuleDefinition | undefined {
    if (this.#definitions.has(dir)) return this.#definitions.get(dir)
    const names = this.#source.list(dir)
    const files = (names ? pathsIn(dir, names, this.#options.flavour) : [])
      .map((path) => loadFile(this.#source, this.#cache, path, this.#diagnostics))
      .filter((file) => file !== undefined)
    const definition = names && definitionOf(dir, files)
    for (const { file } of files) this.#files.set(file.name, file)
    for (const diagnostic of definition?.diagnostics ?? []) this.#diagnostics.push(diagnostic)
    this.#definitions.set(dir, definition)
    if (definition) this.#identities.set(dir, this.#source.identify(dir))
    return definition
  }

  #call(parent: ModuleNode, call: ModuleCall): ModuleNode {
    const address = `${parent.prefix}module.${call.name}`
    const written = stringOf(call.body, 'source')
    const isLocal = written !== undefined && isLocalSource(written)
    const record = isLocal ? undefined : this.#installed(address, written)
    const source = written ?? record?.source ?? ''
    const dir = isLocal ? cached(localDirs, call, () => joinPath(parent.definition?.dir ?? '.', written)) : record?.dir
    let definition = dir === undefined ? undefined : this.#define(dir)
    if (isLocal && !definition) this.#report(call, 'Unreadable module directory', `There is no directory at ${written}.`)
    if (definition && !this.#mayCall(parent, call, definition)) definition = undefined
    return {
      address,
      prefix: `${address}.`,
      parent,
      call,
      source,
      definition,
      installed: parent.installed || !isLocalSource(source),
      children: new Map(),
    }
  }

  /** A source that is computed from constant variables is taken on trust from the manifest. */
  #installed(address: string, written: string | undefined): InstalledModule | undefined {
    const { root, dataDir = joinPath(root, '.terraform') } = this.#options
    this.#manifest ??= readManifest(this.#source, root, dataDir, this.#diagnostics)
    const record = this.#manifest.get(address)
    return record && (written === undefined || this.#options.takesAnyInstalled || sameSource(written, record.source)) ? record : undefined
  }

  #mayCall(parent: ModuleNode, call: ModuleCall, { dir }: ModuleDefinition): boolean {
    const identity = this.#identities.get(dir)
    let depth = 0
    for (let caller: ModuleNode | undefined = parent; caller?.definition; caller = caller.parent) {
      if (this.#identities.get(caller.definition.dir) === identity) {
        return this.#report(
          call,
          'Module calls itself',
          `${call.name} leads back to ${caller.address || 'the root module'}, so the calls would never end.`,
        )
      }
      depth++
    }
    return (
      depth <= MAX_MODULE_DEPTH ||
      this.#report(call, 'Modules nested too deeply', `Whyform follows at most ${MAX_MODULE_DEPTH} levels of module calls.`)
    )
  }

  #report(call: ModuleCall, summary: string, detail: string): false {
    const range = rangeOf(attributeOf(call.body, 'source')?.expression ?? call.header)
    if (!this.#reported.has(call)) this.#diagnostics.push({ severity: 'error', summary, detail, range })
    this.#reported.add(call)
    return false
  }
}
