import { isConfiguration } from '../config/module-files'
import type { ModuleDefinition, ModuleNode } from '../config/types'
import { attributeOf } from '../hcl/ast'
import type { Span } from '../hcl/source'
import type { RootModel } from '../model/root-model'
import { fileAt, type Patch } from './versions'

/** A module's folder in an old version, and today. */
export interface MovedFolder {
  from: string
  to: string
  /** The `source` of the call that leads there today. */
  call: Span | undefined
}

type OwnModule = ModuleNode & { definition: ModuleDefinition }

const ownModulesOf = ({ configuration }: RootModel): OwnModule[] =>
  configuration.modules.filter((module): module is OwnModule => module.definition !== undefined && !module.installed)

function sharesMostBlocks(a: ModuleDefinition, b: ModuleDefinition): boolean {
  return [...a.resources.keys()].filter((key) => b.resources.has(key)).length * 2 > Math.max(a.resources.size, b.resources.size)
}

/** The calls that lead to a new folder while their old one is gone. Where it is still there, the call has chosen another module. */
export function movedFolders(old: RootModel, now: RootModel): MovedFolder[] {
  const [olds, nows] = [ownModulesOf(old), ownModulesOf(now)]
  const known = new Set(olds.map(({ definition }) => definition.dir))
  const arrivals = nows.filter(({ definition }) => !known.has(definition.dir))
  if (arrivals.length === 0) return []
  const gone = olds.filter(({ definition }) => !now.source.list(definition.dir)?.some(isConfiguration))
  const prefixes = new Set(nows.map(({ prefix }) => prefix))
  return arrivals.flatMap(({ prefix, definition, call }) => {
    // A call that was renamed along with its folder is known by the blocks in it.
    const formers = olds.some((each) => each.prefix === prefix)
      ? gone.filter((each) => each.prefix === prefix)
      : gone.filter((each) => !prefixes.has(each.prefix) && sharesMostBlocks(each.definition, definition))
    const [from, rival] = new Set(formers.map((each) => each.definition.dir))
    return from === undefined || rival !== undefined ? [] : { from, to: definition.dir, call: call && attributeOf(call.body, 'source') }
  })
}

/** Where a file under the folder `from` lies under `to`. */
export function relocated(path: string, from: string, to: string): string | undefined {
  return path.startsWith(`${from}/`) ? to + path.slice(from.length) : undefined
}

/** Puts what `model` reads under `from` in the place of what `other` reads under `to`, so that a trial moves a folder and alters none of its text. */
export function folderMove(model: RootModel, from: string, other: RootModel, to: string): Patch[] {
  const readBy = (side: RootModel): string[] => [...side.parsed.keys(), ...side.dataFiles().named]
  const patches = new Map<string, Patch>()
  for (const path of readBy(other)) if (path.startsWith(`${to}/`)) patches.set(path, { path, content: undefined })
  for (const name of readBy(model)) {
    const path = relocated(name, from, to)
    if (path !== undefined) patches.set(path, { path, content: fileAt(model, name)?.text })
  }
  return [...patches.values()]
}
