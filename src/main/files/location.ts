import { realpathSync } from 'node:fs'
import path from 'node:path'
import { unlessMissing } from './disk'

/** True for the directory itself too. It compares names, so resolve links first. */
export function isInside(directory: string, file: string): boolean {
  const relative = path.relative(directory, file)
  return relative.split(path.sep)[0] !== '..' && !path.isAbsolute(relative)
}

/** Where an absolute path leads once links are followed, even when its last parts do not exist yet. */
export function realLocation(file: string): string {
  const parent = path.dirname(file)
  return unlessMissing(() => realpathSync.native(file)) ?? (parent === file ? file : path.join(realLocation(parent), path.basename(file)))
}
