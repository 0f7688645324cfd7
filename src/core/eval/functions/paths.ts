import { onText } from './strings'
import type { PlainFunction } from './types'

/** Go's `path.Clean`. Unlike `joinPath`, it keeps a root and takes a backslash for part of a name. */
export function cleanPath(path: string): string {
  const isRooted = path.startsWith('/')
  const steps: string[] = []
  for (const step of path.split('/')) {
    if (step === '..' && steps.length > 0 && steps.at(-1) !== '..') steps.pop()
    else if (step !== '' && step !== '.' && !(step === '..' && isRooted)) steps.push(step)
  }
  return (isRooted ? '/' : '') + steps.join('/') || '.'
}

/** What backslashes, drives and shares mean depends on the operating system. */
const isPortable = (path: string): boolean => !/\\|^.:|^\/\//.test(path)

export const PATH_PART_FUNCTIONS: Record<string, PlainFunction> = {
  basename: onText((path) => (isPortable(path) ? (path.split('/').findLast(Boolean) ?? (path ? '/' : '.')) : undefined)),
  dirname: onText((path) => (isPortable(path) ? cleanPath(path.slice(0, path.lastIndexOf('/') + 1)) : undefined)),
}
