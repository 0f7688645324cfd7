import { homedir } from 'node:os'
import path, { posix } from 'node:path'
import { cached } from '../../core/base/collections'
import { isConfiguration } from '../../core/config/module-files'
import { diskSource, relativePath } from '../files/disk'
import { isInside, realLocation } from '../files/location'
import { gitTopOf } from '../roots/survey'
import { hasConfiguration, scan, type Listing } from '../workbench/listing'

export interface RootPlace {
  /** The top of the repository, with links resolved. The core's file names start here. */
  folder: string
  /** The same as the editor spells it. */
  spelled: string
  root: string
}

function ancestorsOf(dir: string): string[] {
  const parent = path.dirname(dir)
  return parent === dir ? [dir] : [dir, ...ancestorsOf(parent)]
}

/** A module that `init` installed belongs to the root that holds it, and a variable file to the nearest module above it. */
function moduleOf(file: string): string | undefined {
  const ancestors = ancestorsOf(path.dirname(file))
  const installed = ancestors.findLast((dir) => path.basename(dir) === '.terraform')
  const candidates = installed ? [path.dirname(installed)] : ancestors.slice(0, isConfiguration(file) ? 1 : 3)
  return candidates.find((dir) => diskSource(dir).list('.')?.some(isConfiguration))
}

/** The roots that reach a module through local calls, likeliest first. */
function rootsUsing({ roots, callers }: Listing, folder: string, module: string): string[] {
  if (roots.includes(module)) return [module]
  const reached = new Set([module])
  for (const dir of reached) for (const caller of callers.get(diskSource(folder).identify(dir)) ?? []) reached.add(caller)
  const users = roots.filter((root) => reached.has(root))
  return users.length > 0 ? users : [module]
}

/** Finds the roots to which a file belongs. It runs nothing. */
export class Layouts {
  /** The editor's folders, which bound the search outside Git. */
  workspaceFolders: string[] = []
  private readonly listings = new Map<string, Promise<Listing>>()

  /** `spelledFile` is `file` as the editor names it. */
  async rootsOf(file: string, spelledFile: string): Promise<RootPlace[]> {
    const module = moduleOf(file)
    if (!module) return []
    const top = gitTopOf(module) ?? this.workspaceFolderOf(module) ?? module
    const listing = await cached(this.listings, top, () => scan(top))
    const dir = posix.normalize(relativePath(top, module))
    // A hidden folder is not listed, so it stands alone.
    const [folder, roots] = hasConfiguration(listing, dir) ? [top, rootsUsing(listing, top, dir)] : [module, ['.']]
    const spelled = ancestorsOf(path.dirname(spelledFile)).find((each) => realLocation(each) === folder) ?? folder
    return roots.map((root) => ({ folder, spelled, root }))
  }

  /** Modules or their calls may have changed on disk. */
  forget(): void {
    this.listings.clear()
  }

  private workspaceFolderOf(module: string): string | undefined {
    const home = realLocation(homedir())
    return this.workspaceFolders.map(realLocation).find((folder) => isInside(folder, module) && !isInside(folder, home))
  }
}
