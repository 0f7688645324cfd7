import path from 'node:path'
import { isConfiguration } from '../../core/config/module-files'
import type { Overview } from '../../core/results/answers'
import { isInside, realLocation } from '../files/location'
import { isSkipped, isState } from '../files/tree'
import { ProblemError } from '../problem'

/**
 * Where a path from the renderer really leads, provided that it may be opened: anything in the folder except state, and
 * outside it only a module's configuration and the files under that module which the plan reads. Configuration that is
 * `cited` from another root of the repository may be read too.
 */
export function locate(
  folder: string,
  overview: Overview | null,
  file: string,
  cited?: ReadonlySet<string>,
): { real: string; readOnly: boolean } {
  const resolve = (relative: string): string => realLocation(path.resolve(folder, relative))
  const real = resolve(file)
  const files = overview?.files ?? []
  const isOutside = !isInside(folder, real)
  // This runs on every keystroke, and inside the folder only an installed module makes a difference.
  const modules = (overview?.moduleDirs ?? [])
    .filter(({ installed }) => installed || isOutside)
    .map(({ path: name, installed }) => ({ name, directory: resolve(name), installed }))
    .filter(({ directory }) => isInside(directory, real))
  // Any directory at all can be named as a source, so only one that holds configuration counts.
  const isModule = (name: string): boolean => files.some((other) => isConfiguration(other) && path.posix.dirname(other) === name)
  const belongsToModule = modules.some(
    ({ name, directory }) => isModule(name) && (isConfiguration(real) ? path.dirname(real) === directory : files.includes(file)),
  )
  if (isOutside && !belongsToModule) {
    if (cited?.has(file) && isConfiguration(real)) return { real, readOnly: true }
    throw new ProblemError({
      code: 'outside-workspace',
      title: `${file} is outside the opened folder and its modules`,
      advice: 'Open a folder that contains it.',
    })
  }
  if (isState(real)) {
    throw new ProblemError({ code: 'state-file', title: `${file} is Terraform state`, advice: 'Use `terraform state` to inspect it.' })
  }
  const managed = path
    .relative(folder, real)
    .split(path.sep)
    .some((part) => ['.terraform', '.git'].includes(part.toLowerCase()))
  return { real, readOnly: managed || modules.some(({ installed }) => installed) }
}

/** The file, folder or link to create, rename or delete. A link is not followed, but those on the way to it are. */
export function locateEntry(folder: string, file: string): string {
  const named = path.resolve(folder, file)
  const entry = path.join(realLocation(path.dirname(named)), path.basename(named))
  if (path.isAbsolute(file) || entry === folder || !isInside(folder, named) || !isInside(folder, entry)) {
    throw new ProblemError({
      code: 'outside-workspace',
      title: `${file} is not inside the opened folder`,
      advice: 'Give a path from the top of the folder, through no link that leaves it.',
    })
  }
  const parts = path.relative(folder, entry).split(path.sep)
  const reserved = parts.find((part) => [part, part.toLowerCase()].some((name) => isSkipped(name) || isState(name)))
  if (reserved === undefined) return entry
  throw new ProblemError({ code: 'read-only', title: `${reserved} is managed by another program`, advice: 'Whyform leaves it alone.' })
}

export function mayOpen(folder: string, overview: Overview | null, file: string): boolean {
  try {
    locate(folder, overview, file)
    return true
  } catch {
    return false
  }
}

export function isEditable(folder: string, overview: Overview | null, file: string): boolean {
  try {
    return !locate(folder, overview, file).readOnly
  } catch {
    return false
  }
}
