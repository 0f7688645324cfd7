import { mkdir, realpath, writeFile } from 'node:fs/promises'
import path from 'node:path'
import { privateDirectory } from '../terraform/scratch'

/** A binary plan's source, unpacked where only this user can read it. */
export interface PlanFolder {
  folder: string
  root: string
  remove: () => Promise<void>
}

/** The root module lies deep enough that no `../` in a module's path leaves the folder. */
export async function unpack(files: Map<string, string>, name: string): Promise<PlanFolder> {
  const scratch = await privateDirectory()
  const depth = [...files.keys()].reduce((most, file) => Math.max(most, file.split('/').filter((part) => part === '..').length), 0)
  const root = Array.from({ length: depth }, () => 'root').join('/') || '.'
  const folder = path.join(await realpath(scratch.path), name.replace(/[^\w-]+/g, '-') || 'plan')
  for (const [file, text] of files) {
    const target = path.join(folder, root, file)
    await mkdir(path.dirname(target), { recursive: true })
    await writeFile(target, text)
  }
  return { folder, root, remove: scratch.remove }
}
