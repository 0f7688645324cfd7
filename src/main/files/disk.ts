import { existsSync, readdirSync, readFileSync, realpathSync, statSync, type Dirent } from 'node:fs'
import { homedir } from 'node:os'
import path from 'node:path'
import { UserError } from '../../core/base/errors'
import type { FileSource } from '../../core/config/types'
import { decodeSource } from './source-text'

const MAX_FILE_MEGABYTES = 32
const OBSTACLES = new Map([
  ['ELOOP', { fault: 'is a loop of symbolic links', advice: 'Point the link at a real file or folder.' }],
  ['EACCES', { fault: 'may not be read by this user', advice: 'Check its permissions.' }],
])

export function isMissing(error: unknown): boolean {
  return error instanceof Error && 'code' in error && (error.code === 'ENOENT' || error.code === 'ENOTDIR')
}

/** `undefined` when what `read` looks for is not there. */
export function unlessMissing<Value>(read: () => Value): Value | undefined {
  try {
    return read()
  } catch (error) {
    if (isMissing(error)) return undefined
    const { code = '', path: file } = error as NodeJS.ErrnoException
    const obstacle = OBSTACLES.get(code)
    throw obstacle ? new UserError(`${file} ${obstacle.fault}.`, obstacle.advice) : error
  }
}

/** The form that paths take in the core and the API. */
export function relativePath(folder: string, absolute: string): string {
  return path.relative(folder, absolute).split(path.sep).join('/') || '.'
}

export function refuseLarge(file: string, size: number): void {
  if (size > MAX_FILE_MEGABYTES * 2 ** 20) throw new Error(`${path.basename(file)} is larger than the limit of ${MAX_FILE_MEGABYTES} MB`)
}

/** `undefined` when there is no such file. Reading a pipe or a device could block for ever, so they are refused. */
export function readBytes(file: string): Buffer | undefined {
  return unlessMissing(() => {
    const stats = statSync(file)
    if (!stats.isFile()) throw new Error(`${path.basename(file)} is not a regular file`)
    refuseLarge(file, stats.size)
    return readFileSync(file)
  })
}

/** Terraform follows a link to a folder. */
function isFolder(entry: Dirent): boolean {
  if (!entry.isSymbolicLink()) return entry.isDirectory()
  const target = path.join(entry.parentPath, entry.name)
  return existsSync(target) && statSync(target).isDirectory()
}

export function diskSource(folder: string): FileSource {
  function identify(dir: string): string {
    const absolute = path.resolve(folder, dir)
    try {
      return realpathSync.native(absolute)
    } catch {
      // A missing directory or a loop of links is reported when it is listed.
      return absolute
    }
  }

  return {
    list(dir) {
      const entries = unlessMissing(() => readdirSync(path.resolve(folder, dir), { withFileTypes: true }))
      return entries
        ?.filter((entry) => !isFolder(entry))
        .map((entry) => entry.name)
        .sort()
    },
    folders(dir) {
      const entries = unlessMissing(() => readdirSync(path.resolve(folder, dir), { withFileTypes: true })) ?? []
      return entries.filter(isFolder).map((entry) => entry.name)
    },
    read(file) {
      const bytes = readBytes(path.resolve(folder, file))
      return bytes && decodeSource(file, bytes)
    },
    relative: (absolute) => relativePath(folder, absolute),
    identify,
    bytes: (file) => readBytes(path.resolve(folder, file)),
    workingDirectory(dir) {
      if (process.platform === 'win32') return path.resolve(folder, dir).replaceAll('\\', '/')
      // Go keeps the shell's spelling of a folder that was entered through a symbolic link.
      const { PWD = '' } = process.env
      return path.isAbsolute(PWD) && identify(PWD) === identify(dir) ? PWD : identify(dir)
    },
    home: homedir(),
  }
}
