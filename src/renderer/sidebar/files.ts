import { createStore } from 'zustand'
import type { TextSearch } from '../../core/results/search'
import type { Deletion } from '../../shared/api'
import { ask } from '../backend'
import type { Documents } from '../editor/documents'
import type { EditorHandle } from '../editor/handle'

/** `path` is what is renamed, or the folder to create in. */
export interface Naming {
  purpose: 'file' | 'folder' | 'rename'
  path: string
}

interface FilesState {
  view: 'tree' | 'search'
  search: TextSearch
  /** Rises whenever the search box should take the focus. */
  searchesAsked: number
  isOutlineOpen: boolean
  naming: Naming | null
  /** What was last created, renamed or restored, which the tree opens down to. */
  latest: string | null
  /** The deletion that a banner offers to undo. */
  deleted: Deletion | null
}

/** What the Files tab shows, and the changes to a folder's tree. */
export class Files {
  readonly store = createStore<FilesState>(() => ({
    view: 'tree',
    search: { text: '', matchCase: false, isPattern: false },
    searchesAsked: 0,
    isOutlineOpen: true,
    naming: null,
    latest: null,
    deleted: null,
  }))

  constructor(
    private readonly documents: Documents,
    private readonly editor: EditorHandle,
    private readonly signal: AbortSignal,
  ) {}

  askName(naming: Naming | null): void {
    this.store.setState({ naming })
  }

  /** Text that is selected within a line becomes what is sought. */
  showSearch(): void {
    const text = this.editor.store.getState().selectedText?.()
    this.store.setState(({ search, searchesAsked }) => ({
      view: 'search',
      search: text ? { ...search, text, isPattern: false } : search,
      searchesAsked: searchesAsked + 1,
    }))
  }

  async create(kind: 'file' | 'folder', path: string): Promise<void> {
    await ask(kind === 'file' ? 'createFile' : 'createFolder', { path }, this.signal)
    this.store.setState({ naming: null, latest: path })
    if (kind === 'folder') return
    await this.documents.open(path)
    this.editor.focus()
  }

  async rename(from: string, to: string): Promise<void> {
    if (from !== to) await this.documents.rename({ from, to })
    this.store.setState({ naming: null, latest: to })
  }

  async delete(path: string): Promise<void> {
    this.store.setState({ deleted: await this.documents.delete(path) })
  }

  async restore({ id, path }: Deletion): Promise<void> {
    await ask('restoreDeleted', { id }, this.signal)
    this.store.setState(({ deleted }) => ({ deleted: deleted?.id === id ? null : deleted, latest: path }))
    await this.documents.resume()
    // A folder, or a file that is not text, gets no tab.
    await this.documents.open(path).catch(() => undefined)
  }
}
