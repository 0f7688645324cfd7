import path from 'node:path'
import type { Overview } from '../../core/analysis/types'
import { isConfiguration, isInside, realLocation } from '../files/location'
import { isState } from '../files/tree'
import { ProblemError } from '../problem'

/**
 * Where a path from the renderer really leads, provided that it may be opened: anything in the folder except state, and
 * outside it only a module's configuration and the files under that module which the plan reads.
 */
export function locate(folder: string, overview: Overview | null, file: string): { real: string; readOnly: boolean } {
  const resolve = (relative: string): string => realLocation(path.resolve(folder, relative))
  const real = resolve(file)
  const modules = (overview?.moduleDirs ?? [])
    .map(({ path: directory, installed }) => ({ directory: resolve(directory), installed }))
    .filter(({ directory }) => isInside(directory, real))
  const belongsToModule = modules.some(({ directory }) =>
    isConfiguration(real) ? path.dirname(real) === directory : overview?.files.includes(file),
  )
  if (!isInside(folder, real) && !belongsToModule) {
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
