import { joinPath, relativePath } from '../base/paths'
import type { ModuleNode } from '../config/types'
import { stringOf } from '../hcl/ast'
import type { RootModel } from '../model/root-model'
import type { FileEdit } from '../results/fix'

interface Entry {
  Key: string
  Source?: string
  Dir: string
}

const keyOf = ({ call, parent }: ModuleNode): string => [parent && keyOf(parent), call?.name].filter(Boolean).join('.')
const originOf = ({ call, source }: ModuleNode): string => `${source} ${call && stringOf(call.body, 'version')}`

/**
 * The `modules.json` that `init` would write for the edited calls, with each downloaded module left where it is, so that a trial
 * downloads nothing. `undefined` when no call is new.
 */
export function manifestAfter(model: RootModel, edited: RootModel): FileEdit | undefined {
  const [was, is] = [model.configuration.modules, edited.configuration.modules]
  const isIn = (modules: ModuleNode[], { address }: ModuleNode): boolean => modules.some((other) => other.address === address)
  const added = is.filter((module) => !isIn(was, module) && !module.parent?.installed)
  if (added.length === 0) return undefined
  const { root, dataDir = joinPath(root, '.terraform') } = model.options
  const path = joinPath(dataDir, 'modules/modules.json')
  const before = model.source.read(path) ?? ''
  const { Modules: entries } = JSON.parse(before || '{"Modules":[]}') as { Modules: Entry[] }
  const entriesOf = (module: ModuleNode): Entry[] => {
    const Key = keyOf(module)
    if (!module.installed) return module.definition ? [{ Key, Source: module.source, Dir: relativePath(root, module.definition.dir) }] : []
    const former = was.find((other) => !isIn(is, other) && originOf(other) === originOf(module))
    const old = former && keyOf(former)
    return entries.flatMap((entry) =>
      old && `${entry.Key}.`.startsWith(`${old}.`) ? { ...entry, Key: Key + entry.Key.slice(old.length) } : [],
    )
  }
  const fresh = added.flatMap(entriesOf)
  const kept = entries.filter((entry) => !fresh.some(({ Key }) => Key === entry.Key))
  return { path, before, after: JSON.stringify({ Modules: [...kept, ...fresh] }) }
}
