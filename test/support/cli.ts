import { cpSync } from 'node:fs'
import path from 'node:path'
import { execa, type Options } from 'execa'
import { scratchFolder, terraform } from './terraform'

/** Runs the built command. */
export function whyform(args: string[], options: Omit<Options, 'encoding' | 'lines' | 'stdout' | 'stderr' | 'stdio' | 'buffer'> = {}) {
  return execa(process.execPath, [path.resolve('bin/whyform.js'), ...args], { ...options, reject: false })
}

/** An initialised copy of a bundled example. */
export async function exampleFolder(id: string) {
  const dir = scratchFolder()
  cpSync(`resources/examples/${id}/config`, dir, { recursive: true })
  await terraform(dir, 'init')
  return dir
}
