import { posix } from 'node:path'
import { joinPath } from '../../core/base/paths'
import type { RootModel } from '../../core/model/root-model'

export const LOCK_FILE = '.terraform.lock.hcl'

/** What a root reads today, apart from what `init` installs. Paths are relative to the opened folder. */
export interface Reach {
  moduleDirs: string[]
  files: string[]
  /** The folders that `fileset` searches. */
  searchedDirs: string[]
}

export function reachOf(model: RootModel): Reach {
  const { moduleDirs, files, searchedDirs } = model.overview()
  const isOwn = (path: string): boolean => !isInstalled(model, path)
  return {
    moduleDirs: moduleDirs.map(({ path }) => path).filter(isOwn),
    files: [...files, joinPath(model.options.root, LOCK_FILE)].filter(isOwn),
    searchedDirs: searchedDirs.filter(isOwn),
  }
}

export function isInstalled({ options: { dataDir } }: RootModel, path: string): boolean {
  return path.split(posix.sep).includes('.terraform') || (dataDir !== undefined && `${path}/`.startsWith(`${dataDir}/`))
}
