import { lstatSync, mkdirSync, renameSync, writeFileSync } from 'node:fs'
import { cp, readdir, rm } from 'node:fs/promises'
import path from 'node:path'
import { unlessMissing } from './disk'
import { isState } from './tree'

// An entry is a file, a folder or a link, and a link is never followed. Nothing here replaces one.

const statsOf = (entry: string): ReturnType<typeof lstatSync> => unlessMissing(() => lstatSync(entry))

export const exists = (entry: string): boolean => statsOf(entry) !== undefined

export function createEntry(entry: string, kind: 'file' | 'folder'): void {
  mkdirSync(path.dirname(entry), { recursive: true })
  if (kind === 'folder') mkdirSync(entry)
  else writeFileSync(entry, '', { flag: 'wx' })
}

/** Whether the disk takes two spellings for one name. */
export function differsOnlyInCase(from: string, to: string): boolean {
  return from !== to && from.toLowerCase() === to.toLowerCase() && statsOf(from)?.ino === statsOf(to)?.ino
}

export async function moveEntry(from: string, to: string): Promise<void> {
  mkdirSync(path.dirname(to), { recursive: true })
  if (exists(to) && !differsOnlyInCase(from, to)) throw new Error(`${path.basename(to)} already exists`)
  try {
    renameSync(from, to)
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EXDEV') throw error
    // Between two disks, the original goes only once its copy is whole.
    await cp(from, to, { recursive: true, force: false, errorOnExist: true, verbatimSymlinks: true, preserveTimestamps: true })
    await rm(from, { recursive: true })
  }
}

/** The first state file or Git repository in a folder. What `init` keeps in `.terraform` is neither. */
export async function irreplaceableIn(entry: string): Promise<string | undefined> {
  const folders = statsOf(entry)?.isDirectory() ? ['.'] : []
  for (const folder of folders) {
    for (const child of await readdir(path.join(entry, folder), { withFileTypes: true })) {
      const name = path.posix.join(folder, child.name)
      if (isState(child.name) || child.name === '.git') return name
      if (child.isDirectory() && child.name !== '.terraform') folders.push(name)
    }
  }
  return undefined
}
