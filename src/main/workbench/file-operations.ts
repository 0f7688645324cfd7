import type { Deletion, Params } from '../../shared/api'
import { afterRename } from '../../shared/paths'
import { createEntry, differsOnlyInCase, exists, irreplaceableIn, moveEntry } from '../files/entries'
import { isInside } from '../files/location'
import { messageOf, ProblemError } from '../problem'
import { locateEntry } from './access'
import type { Context } from './context'
import type { Documents } from './documents'
import type { Drafts } from './drafts'
import { Trash } from './trash'

const refusal = (code: string, title: string, advice: string): ProblemError => new ProblemError({ code, title, advice })

/** Creates, renames, deletes and restores within one folder. Each takes its turn among the saves, and unsaved edits go with their file. */
export class FileOperations {
  private readonly trash: Trash
  private readonly context: Context
  private readonly folder: string
  private readonly documents: Documents
  private readonly drafts: Drafts

  constructor(context: Context, folder: string, documents: Documents, drafts: Drafts) {
    this.context = context
    this.folder = folder
    this.documents = documents
    this.drafts = drafts
    this.trash = new Trash(context.home, folder)
  }

  create(file: string, kind: 'file' | 'folder'): Promise<void> {
    return this.inTurn(`${file} could not be created`, async () => createEntry(this.vacant(file), kind))
  }

  rename({ from, to }: Params<'renamePath'>): Promise<void> {
    return this.inTurn(`${from} could not be renamed`, async () => {
      const source = this.present(from)
      const target = this.vacant(to, source)
      if (isInside(source, target)) throw refusal('bad-name', `${from} cannot be moved into itself`, 'Choose another path.')
      await moveEntry(source, target)
      this.documents.renamed({ from, to })
      this.context.emit('pathRenamed', { from, to })
      await this.drafts.move(this.drafts.under(from), (file) => afterRename(file, { from, to }))
    })
  }

  delete(file: string): Promise<Deletion> {
    return this.inTurn(`${file} could not be deleted`, async () => {
      const entry = this.present(file)
      const kept = await irreplaceableIn(entry)
      if (kept !== undefined)
        throw refusal('state-file', `${file} holds ${kept}`, 'Whyform deletes neither state nor a repository. Move that out first.')
      const drafts = this.drafts.under(file)
      const deletion = await this.trash.put(entry, file, drafts)
      await this.drafts.discard(drafts.map(([, draft]) => draft))
      return deletion
    })
  }

  async deletions(): Promise<Deletion[]> {
    return (await this.trash.list()).map(({ id, path, deletedAt }) => ({ id, path, deletedAt }))
  }

  restore(id: string): Promise<void> {
    return this.inTurn('It could not be restored', async () => {
      const trashed = (await this.trash.list()).find((other) => other.id === id)
      if (!trashed) throw refusal('not-found', 'That is no longer among the deleted files', 'It may have been restored already.')
      const entry = locateEntry(this.folder, trashed.path)
      if (exists(entry)) throw refusal('exists', `${trashed.path} exists again`, 'Rename the new one, then restore the deleted one.')
      await this.trash.takeOut(trashed, entry)
      for (const [file, draft] of trashed.drafts) {
        // A page that kept the file open has the later text.
        if (!this.drafts.of(file).some(({ author }) => author === draft.author)) await this.drafts.set(file, draft, [])
      }
      await this.trash.forget(id)
    })
  }

  private present(file: string): string {
    const entry = locateEntry(this.folder, file)
    if (!exists(entry)) throw refusal('not-found', `${file} does not exist`, 'It may have been moved or deleted.')
    return entry
  }

  private vacant(file: string, renamed?: string): string {
    const entry = locateEntry(this.folder, file)
    if (/[\\\p{Cc}]|(^|\/)\s|\s(\/|$)/u.test(file))
      throw refusal('bad-name', 'That name cannot be used', 'Leave out backslashes, control characters and spaces at either end.')
    if (exists(entry) && !(renamed && differsOnlyInCase(renamed, entry)))
      throw refusal('exists', `${file} already exists`, 'Choose another name.')
    if (this.drafts.under(file).length > 0)
      throw refusal('exists', `${file} was deleted, but still has unsaved edits`, 'Save or close it first, or choose another name.')
    return entry
  }

  private inTurn<Value>(failure: string, work: () => Promise<Value>): Promise<Value> {
    return this.documents.betweenEdits(work).catch((error: unknown) => {
      throw error instanceof ProblemError ? error : refusal('file-operation', `${failure}: ${messageOf(error)}`, 'Nothing was lost.')
    })
  }
}
