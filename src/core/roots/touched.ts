import { append, cached } from '../base/collections'
import { joinPath } from '../base/paths'
import { isConfiguration, isVariables } from '../config/module-files'
import type { RootModel } from '../model/root-model'
import { handedPaths } from './handed-paths'

/** What Terraform may be handed by a flag, or reads from a root's folder unasked. */
const isSetting = (file: string): boolean => isVariables(file) || /(\.tfbackend|(^|\/)(\.terraform\.lock|backend[^/]*)\.hcl)$/.test(file)

function foldersAbove(file: string): string[] {
  const segments = file.split('/').slice(0, -1)
  return [...segments.map((_, index) => segments.slice(0, segments.length - index).join('/')), '.']
}

/** For each root, those of the edited files that it reads, or read until they were deleted. */
export function touchedRoots(models: RootModel[], edited: string[]): Map<string, string[]> {
  const source = models[0]?.source
  if (!source || edited.length === 0) return new Map()
  const identities = new Map<string, string>()
  const identify = (path: string): string => cached(identities, path, () => source.identify(path))
  // By where they really are, since shared files and modules are often linked into a root.
  const [files, modules, searches] = [new Map<string, string[]>(), new Map<string, string[]>(), new Map<string, string[]>()]
  const roots = new Set<string>()
  for (const model of models) {
    const { configuration, inputs } = model
    const root = configuration.root.definition.dir
    const { named, searched } = model.dataFiles()
    roots.add(root)
    for (const file of [...configuration.files.keys(), ...inputs.files.map(({ name }) => name), ...named])
      append(files, identify(file), root)
    for (const dir of [...searched, ...handedPaths(model)]) append(searches, identify(dir), root)
    for (const { definition, installed, parent, source: written } of configuration.modules)
      if (!installed) append(modules, identify(definition?.dir ?? joinPath(parent?.definition?.dir ?? '.', written)), root)
  }
  const touched = new Map<string, string[]>()
  for (const file of edited) {
    const above = foldersAbove(file)
    const readers = [
      files.get(identify(file)),
      isConfiguration(file) ? modules.get(identify(joinPath(file, '..'))) : undefined,
      isSetting(file) ? above.find((dir) => roots.has(dir)) : undefined,
      ...[file, ...above].map((dir) => searches.get(identify(dir))),
    ]
    for (const root of new Set(readers.flatMap((each) => each ?? []))) append(touched, root, file)
  }
  return touched
}
