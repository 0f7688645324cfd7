import { mkdtempSync, realpathSync, rmSync } from 'node:fs'
import { mkdir, writeFile } from 'node:fs/promises'
import os from 'node:os'
import path from 'node:path'
import { onExit } from 'signal-exit'

/** A binary plan's source, unpacked where only this user can read it. */
export interface PlanFolder {
  folder: string
  root: string
  remove(): void
}

/** The root module lies deep enough that no `../` in a module's path leaves the folder. */
export async function unpack(files: Map<string, string>, name: string): Promise<PlanFolder> {
  const scratch = realpathSync(mkdtempSync(path.join(os.tmpdir(), 'whyform-plan-')))
  const removeScratch = (): void => rmSync(scratch, { recursive: true, force: true })
  const forgetExit = onExit(removeScratch)
  const depth = [...files.keys()].reduce((most, file) => Math.max(most, file.split('/').filter((part) => part === '..').length), 0)
  const root = Array.from({ length: depth }, () => 'root').join('/') || '.'
  const folder = path.join(scratch, name.replace(/[^\w-]+/g, '-'))
  for (const [file, text] of files) {
    const target = path.join(folder, root, file)
    await mkdir(path.dirname(target), { recursive: true })
    await writeFile(target, text)
  }
  const remove = (): void => {
    removeScratch()
    forgetExit()
  }
  return { folder, root, remove }
}
