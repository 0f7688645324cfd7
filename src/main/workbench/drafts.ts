import { mkdirSync, readdirSync, readFileSync } from 'node:fs'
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

/** One folder's unsaved edits. They can hold secrets, so each is a private file rather than a row in the store. */
export class Drafts {
  private readonly drafts = new Map<string, Draft>()
  private readonly directory: string

  constructor(home: string, folder: string) {
    this.directory = path.join(home, 'drafts', digest(folder))
    for (const name of orNothing(() => readdirSync(this.directory)) ?? []) {
      if (!name.endsWith('.json')) continue
      const draft = orNothing(() => draftSchema.parse(JSON.parse(readFileSync(path.join(this.directory, name), 'utf8'))))
      if (draft) this.drafts.set(draft.path, draft)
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
    try {
      mkdirSync(this.directory, { recursive: true, mode: 0o700 })
      await writeAtomically(this.backupOf(draft.path), Buffer.from(JSON.stringify(draft)), 0o600)
    } catch (error) {
      throw new ProblemError({
        code: 'draft-not-kept',
        title: `Unsaved edits cannot be backed up: ${messageOf(error)}`,
        advice: 'Save them before you close Whyform.',
      })
    }
  }

  async discard(file: string): Promise<void> {
    // Where the backup cannot be reached, none was written.
    if (this.drafts.delete(file)) await rm(this.backupOf(file)).catch(() => undefined)
  }

  private backupOf(file: string): string {
    return path.join(this.directory, `${digest(file)}.json`)
  }
}

/** An unreadable backup is left where it is, and must not stop the folder from opening. */
function orNothing<Value>(read: () => Value): Value | undefined {
  try {
    return read()
  } catch {
    return undefined
  }
}
