import { rmSync } from 'node:fs'
import { mkdtemp, readdir, rm } from 'node:fs/promises'
import os from 'node:os'
import path from 'node:path'
import { onExit } from 'signal-exit'
import { ifKilled } from './if-killed'

/** The host is in the name because machines and containers can share a temporary directory, but not process ids. */
const PREFIX = `whyform-run-${encodeURIComponent(os.hostname())}-`
/** Windows holds on to the files of a killed process for a moment. */
const EVERYTHING = { recursive: true, force: true, maxRetries: 5 }

export interface PrivateDirectory {
  path: string
  remove: () => Promise<void>
}

/** A directory that only this user can read. It is removed at exit, if not before. */
export async function privateDirectory(): Promise<PrivateDirectory> {
  await removeAbandonedDirectories()
  const directory = await mkdtemp(path.resolve(os.tmpdir(), `${PREFIX}${process.pid}-`))
  const forgetExit = onExit(() => rmSync(directory, EVERYTHING), { alwaysLast: true })
  const dismissGuard = ifKilled('remove', directory)
  return { path: directory, remove: () => rm(directory, EVERYTHING).then(forgetExit).then(dismissGuard) }
}

export async function withPrivateDirectory<Value>(work: (directory: string) => Promise<Value>): Promise<Value> {
  const directory = await privateDirectory()
  try {
    return await work(directory.path)
  } finally {
    await directory.remove()
  }
}

/** These remain after a power cut, or when a Whyform was killed with no guard to outlive it. */
async function removeAbandonedDirectories(): Promise<void> {
  const names = await readdir(os.tmpdir()).catch(() => [])
  const abandoned = names.filter((name) => name.startsWith(PREFIX) && hasEnded(Number.parseInt(name.slice(PREFIX.length))))
  await Promise.allSettled(abandoned.map((name) => rm(path.join(os.tmpdir(), name), EVERYTHING)))
}

function hasEnded(pid: number): boolean {
  try {
    process.kill(pid, 0)
    return false
  } catch (error) {
    return error instanceof Error && 'code' in error && error.code === 'ESRCH'
  }
}
