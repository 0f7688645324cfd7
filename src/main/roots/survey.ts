import { existsSync } from 'node:fs'
import { homedir, tmpdir } from 'node:os'
import path from 'node:path'
import { once } from '../../core/base/collections'
import { UserError } from '../../core/base/errors'
import { joinPath } from '../../core/base/paths'
import { backendOf } from '../../core/config/backend'
import { isConfiguration, isTofuOnly } from '../../core/config/module-files'
import type { RootOptions } from '../../core/config/options'
import { ParseCache, type Parser } from '../../core/config/parse-cache'
import type { FileSource } from '../../core/config/types'
import { unlessUnreadable } from '../../core/eval/data-files'
import { RootModel } from '../../core/model/root-model'
import type { RootLink } from '../../core/results/root-map'
import { linksAmong } from '../../core/roots/links'
import { diskSource, relativePath } from '../files/disk'
import { withEnvironment } from '../files/environment'
import { realLocation } from '../files/location'
import { scan } from '../workbench/listing'
import { FIXTURES } from '../workbench/roots'

/** These hold roots only where a backend or a state says so. `envs/test` is an environment. */
const LIBRARIES = /(^|\/)(modules|wrappers|examples?|(?<!(envs?|environments|stages|live)\/)tests?)(\/|$)/

/** A repository's roots, and which reads which. Every path but `top` is relative to `top`. */
export interface Survey {
  top: string
  /** The folder that was asked about. */
  here: string
  /** These three are worked out when first read. That loads every root, and for the links evaluates each that reads another. */
  readonly models: Map<string, RootModel>
  readonly warnings: string[]
  readonly links: RootLink[]
  /** False where no root's own files hold the word. It loads nothing. */
  mayMention(word: string): boolean
}

export interface SurveyOptions {
  /** Outside Git, a root's neighbours are sought in its parent folder. */
  looksAtParent?: boolean
  /** Folders that only `sourceAt` has. */
  alsoTries?: string[]
  env?: NodeJS.ProcessEnv
  /** The files under `top`, where they differ from the disk. */
  sourceAt?: (top: string) => FileSource
  /** What is known of one root beyond its files, such as its variables. */
  optionsOf?: (root: string, top: string) => Partial<RootOptions> | undefined
}

/** A home folder under Git holds settings, and the rest of it is no part of a project. */
export function gitTopOf(folder: string): string | undefined {
  const home = realLocation(homedir())
  for (let dir = folder; dir !== path.dirname(dir) && dir !== home; dir = path.dirname(dir))
    if (existsSync(path.join(dir, '.git'))) return dir
  return undefined
}

function parentOfRoot(folder: string): string | undefined {
  const parent = path.dirname(folder)
  const holdsAnything = [homedir(), tmpdir(), path.dirname(parent)].some((dir) => realLocation(dir) === parent)
  return !holdsAnything && diskSource(folder).list('.')?.some(isConfiguration) ? parent : undefined
}

export function topOf(folder: string, looksAtParent: boolean): Pick<Survey, 'top' | 'here'> {
  const real = realLocation(folder)
  const top = gitTopOf(real) ?? (looksAtParent ? parentOfRoot(real) : undefined) ?? real
  return { top, here: relativePath(top, real) }
}

/** Loads those of the folders that are roots. */
function loadRoots(
  folders: string[],
  { top, here }: Pick<Survey, 'top' | 'here'>,
  source: FileSource,
  { env = process.env, optionsOf }: SurveyOptions,
): Pick<Survey, 'models' | 'warnings'> {
  const cache = new ParseCache()
  // One load for all the roots, so that a shared module is parsed once.
  const parser: Parser = { parse: (name, text) => cache.parse(name, text) }
  const models = new Map<string, RootModel>()
  const warnings: string[] = []
  for (const root of folders) {
    // Someone who works inside a folder of fixtures or examples means those.
    const way = path.posix.relative(`/${here}`, `/${root}`)
    if (FIXTURES.test(way)) continue
    try {
      const names = source.list(root) ?? []
      const usesTofu = names.some(isTofuOnly) || source.read(joinPath(root, '.terraform.lock.hcl'))?.includes('registry.opentofu.org')
      const given: RootOptions = { flavour: usesTofu ? 'tofu' : 'terraform', ...optionsOf?.(root, top), root }
      const model = new RootModel(source, withEnvironment(top, given, env), parser)
      const { resources, calls, outputs } = model.configuration.root.definition
      const isDeployed = backendOf(model.configuration) !== undefined || names.includes('terraform.tfstate')
      const isBroken = model.diagnostics.some(({ severity }) => severity === 'error')
      if (!isDeployed && ((LIBRARIES.test(way) && LIBRARIES.test(root)) || (!isBroken && resources.size + calls.size + outputs.size === 0)))
        continue
      models.set(root, model)
      if (isBroken) warnings.push(`${root} has errors, so some of what it reads may be missing.`)
    } catch (error) {
      if (!(error instanceof UserError)) throw error
      warnings.push(`${root} is left out. ${error.message}`)
    }
  }
  return { models, warnings }
}

/** Finds the roots around `folder`, which is any folder of the repository, and their links. It runs nothing. */
export async function surveyRoots(folder: string, options: SurveyOptions = {}): Promise<Survey> {
  const { looksAtParent = false, sourceAt = diskSource, alsoTries = [] } = options
  const place = topOf(folder, looksAtParent)
  const source = sourceAt(place.top)
  const folders = [...(await scan(place.top)).roots, ...alsoTries].toSorted()
  const loaded = once(() => loadRoots(folders, place, source, options))
  const links = once(() => linksAmong([...loaded().models.values()]))
  const textsIn = (dir: string): string[] =>
    (source.list(dir) ?? []).filter(isConfiguration).flatMap((name) => source.read(joinPath(dir, name)) ?? [])
  return {
    ...place,
    mayMention: (word) => folders.some((dir) => unlessUnreadable(() => textsIn(dir).some((text) => text.includes(word))) ?? true),
    get models() {
      return loaded().models
    },
    get warnings() {
      return loaded().warnings
    },
    get links() {
      return links()
    },
  }
}
