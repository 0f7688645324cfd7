import { createStore } from 'zustand'
import type { FileContent } from '../../shared/api'
import { ask, problemOf } from '../backend'
import { askUser, attempt } from '../state/shell'

export interface Document {
  path: string
  text: string
  /** The text and version on disk that the edits started from. */
  savedText: string
  version: string
  /** The unsaved text as the host last heard it. */
  sentDraft: string | null
  readOnly: boolean
  /** What happened on disk that the user has yet to settle. */
  conflict: 'changed' | 'deleted' | null
}

interface DocumentsState {
  /** Every loaded file. Some have no tab: a list of references previews them. */
  documents: ReadonlyMap<string, Document>
  tabs: string[]
  active: string | null
}

const TYPING_PAUSE_MS = 150

export const isDirty = (document: Document): boolean => document.text !== document.savedText
const draftOf = (document: Document): string | null => (isDirty(document) ? document.text : null)

function documentOf(path: string, { text, version, readOnly, draft, draftOutdated }: FileContent): Document {
  return {
    path,
    text: draft ?? text,
    savedText: text,
    version,
    sentDraft: draft ?? null,
    readOnly,
    conflict: draftOutdated ? 'changed' : null,
  }
}

/** The files of one folder. Every request bears the folder's signal, as the same path means another file in the next folder. */
export class Documents {
  readonly store = createStore<DocumentsState>(() => ({ documents: new Map(), tabs: [], active: null }))
  #draftTimer: ReturnType<typeof setTimeout> | undefined
  #lastTurn: Promise<unknown> = Promise.resolve()

  constructor(private readonly signal: AbortSignal) {}

  dirtyPaths(): string[] {
    return this.#all().flatMap((document) => (isDirty(document) ? [document.path] : []))
  }

  hasUnsentDrafts(): boolean {
    return this.#all().some((document) => draftOf(document) !== document.sentDraft)
  }

  load(path: string): Promise<void> {
    return this.#inTurn(async () => {
      if (!this.#at(path)) this.#put(documentOf(path, await ask('readFile', { path }, this.signal)))
    })
  }

  async open(path: string): Promise<void> {
    if (!this.#at(path)) await this.load(path)
    this.#addTab(path)
    this.store.setState({ active: path })
  }

  stepThroughTabs(step: 1 | -1): void {
    this.store.setState(({ tabs, active }) => ({ active: tabs.at((tabs.indexOf(active ?? '') + step) % tabs.length) ?? null }))
  }

  edit(path: string, text: string): void {
    this.#update(path, { text })
    this.#addTab(path)
    clearTimeout(this.#draftTimer)
    this.#draftTimer = setTimeout(() => attempt(this.sendDrafts()), TYPING_PAUSE_MS)
  }

  /** Resolves once the host has the text that the user sees. */
  sendDrafts(): Promise<void> {
    return this.#inTurn(async () => {
      for (const document of this.#all()) {
        const text = draftOf(document)
        if (text === document.sentDraft) continue
        await ask('setDraft', { path: document.path, text }, this.signal)
        this.#update(document.path, { sentDraft: text })
      }
    })
  }

  /** Resolves to false, and brings the file forward, when the user must first settle a conflict. */
  async save(path: string, { overwrite = false } = {}): Promise<boolean> {
    const saved = await this.#inTurn(async () => {
      const document = this.#at(path)
      if (!document || !(isDirty(document) || overwrite)) return true
      try {
        const { version } = await ask('saveFile', { path, text: document.text, version: overwrite ? null : document.version }, this.signal)
        this.#update(path, { savedText: document.text, version, sentDraft: null, conflict: null })
        return true
      } catch (error) {
        if (problemOf(error).code !== 'conflict') throw error
        this.#update(path, { conflict: document.conflict ?? 'changed' })
        await this.open(path)
        return false
      }
    })
    await this.sendDrafts()
    return saved
  }

  async saveAll(paths = this.dirtyPaths()): Promise<boolean> {
    return (await Promise.all(paths.map((path) => this.save(path)))).every(Boolean)
  }

  /** Drops the unsaved edits for what is on disk now. */
  revert(path: string): Promise<void> {
    return this.#inTurn(async () => {
      await ask('setDraft', { path, text: null }, this.signal)
      this.#put(documentOf(path, await ask('readFile', { path }, this.signal)))
    })
  }

  /** A clean file follows the disk. One with edits keeps them and asks. */
  followDisk(path: string, version?: string | null): Promise<void> {
    return this.#inTurn(async () => {
      if (!this.#at(path)) return
      if (version === null) return this.#update(path, { conflict: 'deleted' })
      const file = await ask('readFile', { path }, this.signal)
      const document = this.#at(path)
      if (!document) return
      const onDisk = { savedText: file.text, version: file.version, conflict: null }
      if (!isDirty(document)) this.#update(path, { ...onDisk, text: file.text })
      else if ((file.text === document.savedText && !file.draftOutdated) || file.text === document.text) this.#update(path, onDisk)
      else this.#update(path, { conflict: 'changed' })
    })
  }

  /** Catches up after a start or a lost connection: the host's drafts get tabs, and the host gets ours. */
  async resume(): Promise<void> {
    const drafts = await ask('listDrafts', {}, this.signal)
    for (const { path } of this.#all()) {
      // The host may have restarted without our draft.
      if (!drafts.includes(path)) this.#update(path, { sentDraft: null })
      attempt(this.followDisk(path))
    }
    await this.sendDrafts()
    await Promise.all(drafts.filter((path) => !this.#at(path)).map((path) => this.open(path)))
  }

  /** Asks what to do with unsaved edits. Resolves to true when none are left. */
  async settleEdits(paths = this.dirtyPaths()): Promise<boolean> {
    if (paths.length === 0) return true
    const choice = await askUser('Save your edits?', `There are unsaved edits in ${paths.join(', ')}.`, ['Discard edits', 'Save'])
    if (choice !== 'Discard edits') return choice === 'Save' && this.saveAll(paths)
    await this.discardEdits(paths)
    return true
  }

  async discardEdits(paths = this.dirtyPaths()): Promise<void> {
    for (const path of paths) {
      await this.#inTurn(async () => {
        await ask('setDraft', { path, text: null }, this.signal)
        this.#forget(path)
      })
    }
  }

  async close(path: string): Promise<void> {
    if (!(await this.settleEdits(this.dirtyPaths().filter((dirty) => dirty === path)))) return
    await this.sendDrafts()
    this.#forget(path)
  }

  /** Reads and writes take turns, so that a save is never mistaken for an outside change or overtaken by an older draft. */
  #inTurn<Value>(work: () => Promise<Value>): Promise<Value> {
    const turn = this.#lastTurn.then(work)
    this.#lastTurn = turn.catch(() => undefined)
    return turn
  }

  #at(path: string): Document | undefined {
    return this.store.getState().documents.get(path)
  }

  #all(): Document[] {
    return [...this.store.getState().documents.values()]
  }

  #put(document: Document): void {
    this.store.setState(({ documents }) => ({ documents: new Map(documents).set(document.path, document) }))
  }

  #update(path: string, changes: Partial<Document>): void {
    const document = this.#at(path)
    if (document) this.#put({ ...document, ...changes })
  }

  #addTab(path: string): void {
    this.store.setState(({ tabs }) => ({ tabs: tabs.includes(path) ? tabs : [...tabs, path] }))
  }

  #forget(path: string): void {
    this.store.setState(({ documents, tabs, active }) => {
      const remaining = tabs.filter((tab) => tab !== path)
      return {
        documents: new Map([...documents].filter(([other]) => other !== path)),
        tabs: remaining,
        active: active === path ? (remaining[tabs.indexOf(path)] ?? remaining.at(-1) ?? null) : active,
      }
    })
  }
}
