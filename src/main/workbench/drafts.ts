import { randomUUID } from 'node:crypto'
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs'
import { rename, rm, writeFile } from 'node:fs/promises'
import path from 'node:path'
import * as z from 'zod/mini'
import type { Draft } from '../../shared/api'
import { isUnder } from '../../shared/paths'
import { digest } from '../files/digest'
import { messageOf, ProblemError } from '../problem'

const backupSchema = z.object({
  path: z.string(),
  text: z.string(),
  base: z.nullable(z.string()),
  /** The first release stored none. */
  author: z.optional(z.string()),
})

const PARTIAL = '.partial'
/** No window is still writing a backup that is this old. */
const ABANDONED_MILLISECONDS = 60_000

interface Entry {
  file: string
  draft: Draft
  /** More than one only while the latest text could not be written. */
  backups: string[]
  writtenHere: boolean
}

/**
 * One folder's unsaved edits. They can hold secrets, so each is a private file rather than a row in the store. A backup is named
 * after its content, so a window never replaces or removes text that only another window holds.
 */
export class Drafts {
  /** Oldest first. */
  private entries: Entry[] = []
  private readonly directory: string

  constructor(home: string, folder: string) {
    this.directory = path.join(home, 'drafts', digest(folder))
    for (const partial of filesIn(this.directory, PARTIAL))
      if (Date.now() - writtenAt(partial) > ABANDONED_MILLISECONDS) orNothing(() => rmSync(partial))
    for (const backup of filesIn(this.directory, '.json')) {
      const stored = orNothing(() => backupSchema.parse(JSON.parse(readFileSync(backup, 'utf8'))))
      if (!stored) continue
      const draft = { author: stored.author ?? path.basename(backup), text: stored.text, base: stored.base ?? '' }
      this.entries.push({ file: stored.path, draft, backups: [backup], writtenHere: false })
    }
  }

  /** Latest first. */
  of(file: string): Draft[] {
    return this.entries.flatMap((entry) => (entry.file === file ? [entry.draft] : [])).reverse()
  }

  /** The latest. */
  get(file: string): Draft | undefined {
    return this.of(file)[0]
  }

  /** The latest of each file. */
  texts(): Map<string, string> {
    return new Map(this.entries.map(({ file, draft }) => [file, draft.text]))
  }

  /** Those of a file, or of all the files in a folder. Oldest first. */
  under(entry: string): [string, Draft][] {
    return this.entries.filter(({ file }) => isUnder(entry, file)).map(({ file, draft }) => [file, draft])
  }

  /** All of them move, even if a backup cannot be written. */
  async move(drafts: [string, Draft][], destination: (file: string) => string): Promise<void> {
    await Promise.allSettled(drafts.map(([file, draft]) => this.set(destination(file), draft, [draft])))
  }

  /** The backups of the `replaced` drafts stay until the new one is on disk. */
  async set(file: string, draft: Draft, replaced: Draft[]): Promise<void> {
    const entry = { file, draft, backups: this.take(replaced), writtenHere: true }
    this.entries.push(entry)
    const backup = await this.backUp(entry)
    await remove(entry.backups.filter((older) => older !== backup))
    entry.backups = [backup]
  }

  discard(drafts: Draft[]): Promise<void> {
    return remove(this.take(drafts))
  }

  /** Another window may have restored a draft of this one's, and removed its backup on editing or discarding it. */
  async close(): Promise<void> {
    for (const entry of this.entries) {
      if (entry.writtenHere && !entry.backups.some((backup) => existsSync(backup))) await this.backUp(entry).catch(() => undefined)
    }
  }

  /** Forgets the drafts, and returns their backups. */
  private take(drafts: Draft[]): string[] {
    const taken = this.entries.filter(({ draft }) => drafts.includes(draft))
    this.entries = this.entries.filter((entry) => !taken.includes(entry))
    return taken.flatMap(({ backups }) => backups)
  }

  private async backUp({ file, draft }: Entry): Promise<string> {
    const json = JSON.stringify({ path: file, ...draft })
    const backup = path.join(this.directory, `${digest(json)}.json`)
    const partial = path.join(this.directory, randomUUID() + PARTIAL)
    try {
      mkdirSync(this.directory, { recursive: true, mode: 0o700 })
      // A save starts a process to clean up should Whyform be killed. That is too slow for a keystroke, so the next opening does it.
      await writeFile(partial, json, { mode: 0o600, flush: true })
      await rename(partial, backup)
      return backup
    } catch (error) {
      await remove([partial])
      throw new ProblemError({
        code: 'draft-not-kept',
        title: `Unsaved edits cannot be backed up: ${messageOf(error)}`,
        advice: 'Save them before you close Whyform.',
      })
    }
  }
}

async function remove(backups: string[]): Promise<void> {
  // Another window that held the same draft may have removed it.
  await Promise.allSettled(backups.map((backup) => rm(backup)))
}

const writtenAt = (file: string): number => orNothing(() => statSync(file).mtimeMs) ?? 0

/** Oldest first. */
function filesIn(directory: string, ending: string): string[] {
  return (orNothing(() => readdirSync(directory)) ?? [])
    .filter((name) => name.endsWith(ending))
    .map((name) => path.join(directory, name))
    .sort((a, b) => writtenAt(a) - writtenAt(b))
}

/** An unreadable backup is left where it is, and must not stop the folder from opening. */
function orNothing<Value>(read: () => Value): Value | undefined {
  try {
    return read()
  } catch {
    return undefined
  }
}
