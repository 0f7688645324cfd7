import { mkdirSync, readdirSync, readFileSync, statSync } from 'node:fs'
import { rm } from 'node:fs/promises'
import path from 'node:path'
import { z } from 'zod'
import { digest } from '../files/digest'
import { writeAtomically } from '../files/save'
import { messageOf, ProblemError } from '../problem'

const draftSchema = z.object({
  path: z.string(),
  text: z.string(),
  /** The version of the file that the user began to edit. */
  base: z.string().nullable(),
})

export type Draft = z.infer<typeof draftSchema>

/**
 * One folder's unsaved edits. They can hold secrets, so each is a private file rather than a row in the store. A backup is named
 * after its content, so a window never replaces or removes text that only another window holds.
 */
export class Drafts {
  private readonly drafts = new Map<string, Draft>()
  private readonly backups = new Map<string, string>()
  private readonly directory: string

  constructor(home: string, folder: string) {
    this.directory = path.join(home, 'drafts', digest(folder))
    for (const backup of backupsIn(this.directory)) {
      const draft = orNothing(() => draftSchema.parse(JSON.parse(readFileSync(backup, 'utf8'))))
      if (!draft) continue
      this.drafts.set(draft.path, draft)
      this.backups.set(draft.path, backup)
    }
  }

  get(file: string): Draft | undefined {
    return this.drafts.get(file)
  }

  texts(): Map<string, string> {
    return new Map([...this.drafts].map(([file, { text }]) => [file, text]))
  }

  async set(draft: Draft): Promise<void> {
    this.drafts.set(draft.path, draft)
    const json = JSON.stringify(draft)
    const backup = path.join(this.directory, `${digest(json)}.json`)
    try {
      mkdirSync(this.directory, { recursive: true, mode: 0o700 })
      await writeAtomically(backup, Buffer.from(json), 0o600)
    } catch (error) {
      throw new ProblemError({
        code: 'draft-not-kept',
        title: `Unsaved edits cannot be backed up: ${messageOf(error)}`,
        advice: 'Save them before you close Whyform.',
      })
    }
    if (backup !== this.backups.get(draft.path)) await this.removeBackup(draft.path)
    this.backups.set(draft.path, backup)
  }

  async discard(file: string): Promise<void> {
    this.drafts.delete(file)
    await this.removeBackup(file)
  }

  private async removeBackup(file: string): Promise<void> {
    const backup = this.backups.get(file)
    this.backups.delete(file)
    // Another window that held the same text may have removed it.
    if (backup) await rm(backup).catch(() => undefined)
  }
}

/** Oldest first, so that of two windows' drafts of one file the later is restored. The other waits its turn. */
function backupsIn(directory: string): string[] {
  const writtenAt = (file: string): number => orNothing(() => statSync(file).mtimeMs) ?? 0
  return (orNothing(() => readdirSync(directory)) ?? [])
    .filter((name) => name.endsWith('.json'))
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
