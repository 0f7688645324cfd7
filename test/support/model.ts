import { posix } from 'node:path'
import { RootModel } from '../../src/core/model/root-model'

/** A workspace held in memory: path → text. */
export function memorySource(files: Record<string, string>) {
  const paths = Object.keys(files)
  return {
    list(dir: string) {
      const exists = dir === '.' || paths.some((path) => path.startsWith(`${dir}/`))
      return exists ? paths.filter((path) => posix.dirname(path) === dir).map((path) => posix.basename(path)) : undefined
    },
    folders(dir: string) {
      const below = paths.map((path) => posix.relative(dir, path).split('/')).filter((parts) => parts.length > 1 && parts[0] !== '..')
      return [...new Set(below.map(([first]) => first))]
    },
    read: (path: string) => files[path],
    relative: (absolute: string) => posix.relative('/workspace', absolute),
    identify: (dir: string) => dir,
  }
}

export function modelOf(files: Record<string, string>, options = {}) {
  return new RootModel(memorySource(files), { root: '.', flavour: 'terraform', ...options })
}
