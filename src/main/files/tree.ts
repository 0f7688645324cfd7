import { readdir } from 'node:fs/promises'
import path from 'node:path'

const MAX_TREE_FILES = 100_000

const SKIPPED = new Set(['.git', '.hg', '.svn', '.terraform', '.terragrunt-cache', '.venv', 'node_modules', '.DS_Store'])

export function isSkipped(name: string): boolean {
  return SKIPPED.has(name)
}

/** State holds secrets in clear text, and is never Whyform's to change. */
export function isState(file: string): boolean {
  return /\.tfstate(\.\d+)?(\.backup|\.lock\.info)?$/.test(file)
}

/** The files under a folder, sorted. Links are listed but not followed. Past the limit, the deepest are left out. */
export async function listTree(folder: string): Promise<string[]> {
  return (await walkTree(folder)).files
}

/** The same, with the empty folders. */
export async function walkTree(folder: string): Promise<{ files: string[]; emptyFolders: string[] }> {
  const files: string[] = []
  const emptyFolders: string[] = []
  const directories = ['.']
  for (const directory of directories) {
    if (files.length >= MAX_TREE_FILES) break
    // One unreadable directory should not hide the others.
    const entries = await readdir(path.join(folder, directory), { withFileTypes: true }).catch(() => [])
    const listed = entries.filter(({ name }) => !isSkipped(name) && !isState(name))
    if (entries.length === 0 && directory !== '.') emptyFolders.push(directory)
    for (const entry of listed) {
      const child = path.posix.join(directory, entry.name)
      if (entry.isDirectory()) directories.push(child)
      else files.push(child)
    }
  }
  return { files: files.sort(), emptyFolders: emptyFolders.sort() }
}
