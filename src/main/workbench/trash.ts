import { randomUUID } from 'node:crypto'
import { mkdir, readdir, readFile, rm } from 'node:fs/promises'
import path from 'node:path'
import * as z from 'zod/mini'
import type { Deletion, Draft } from '../../shared/api'
import { TRASH_DAYS } from '../../shared/paths'
import { digest } from '../files/digest'
import { exists, moveEntry } from '../files/entries'
import { writeAtomically } from '../files/save'

const recordSchema = z.object({
  path: z.string(),
  deletedAt: z.number(),
  drafts: z.array(z.tuple([z.string(), z.object({ author: z.string(), text: z.string(), base: z.string() })])),
})

export interface Trashed extends Deletion {
  /** The unsaved edits that went with it, by file and oldest first. */
  drafts: [string, Draft][]
}

/** What was deleted from one folder. It is Whyform's own, as a browser's host may have no desktop, and the system's cannot be undone from here. */
export class Trash {
  private readonly directory: string

  constructor(home: string, folder: string) {
    this.directory = path.join(home, 'trash', digest(folder))
  }

  async put(entry: string, file: string, drafts: Trashed['drafts']): Promise<Deletion> {
    const [id, deletedAt] = [randomUUID(), Date.now()]
    // Listing clears out what is past its time.
    await this.list()
    await mkdir(path.join(this.directory, id), { recursive: true, mode: 0o700 })
    await writeAtomically(this.recordOf(id), Buffer.from(JSON.stringify({ path: file, deletedAt, drafts })), 0o600)
    await moveEntry(entry, this.contentOf(id))
    return { id, path: file, deletedAt }
  }

  /** Latest first. What is past its time is removed. */
  async list(): Promise<Trashed[]> {
    const kept: Trashed[] = []
    for (const id of await readdir(this.directory).catch(() => [])) {
      const record = await readFile(this.recordOf(id), 'utf8')
        .then((json) => recordSchema.parse(JSON.parse(json)))
        .catch(() => undefined)
      if (!record) continue
      if (Date.now() - record.deletedAt > TRASH_DAYS * 86_400_000) await this.forget(id)
      else if (exists(this.contentOf(id))) kept.push({ id, ...record })
    }
    return kept.sort((a, b) => b.deletedAt - a.deletedAt)
  }

  takeOut({ id }: Trashed, entry: string): Promise<void> {
    return moveEntry(this.contentOf(id), entry)
  }

  forget(id: string): Promise<void> {
    return rm(path.join(this.directory, id), { recursive: true, force: true })
  }

  private recordOf(id: string): string {
    return path.join(this.directory, id, 'record.json')
  }

  private contentOf(id: string): string {
    return path.join(this.directory, id, 'content')
  }
}
