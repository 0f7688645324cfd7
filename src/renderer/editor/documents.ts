import { createStore } from 'zustand'
import type { Deletion, Draft, Events, FileContent } from '../../shared/api'
import { afterRename, isUnder } from '../../shared/paths'
import { ask, problemOf } from '../backend'
import { watch } from '../state/lifetime'
import { askUser, attempt, useShell } from '../state/shell'
import { afterReading, documentOf, draftRequestOf, isDirty, isUnsent, lineageOf, type Document } from './document'
import { PageStorage } from './page-storage'

interface DocumentsState {
  /** Every loaded file. Some have no tab: a list of references previews them. */
  documents: ReadonlyMap<string, Document>
  tabs: string[]
  active: string | null
  /** False when its storage is full or blocked, so that edits which the host lacks end with the page. */
  browserKeepsEdits: boolean
}

const TYPING_PAUSE_MS = 150

function asNoFile(error: unknown): FileContent {
  if (problemOf(error).code !== 'not-found') throw error
  return { text: '', version: '', readOnly: false, drafts: [] }
}

/** The files of one folder. Every request bears the folder's signal, as the same path means another file in the next folder. */
export class Documents {
  readonly store = createStore<DocumentsState>(() => ({ documents: new Map(), tabs: [], active: null, browserKeepsEdits: true }))
  #draftTimer: ReturnType<typeof setTimeout> | undefined
  #lastTurn: Promise<unknown> = Promise.resolve()
  readonly #pageStorage: PageStorage

  constructor(
    folder: string,
    private readonly signal: AbortSignal,
  ) {
    this.#pageStorage = new PageStorage(folder, signal)
    const keep = (): void => this.store.setState({ browserKeepsEdits: this.#pageStorage.keep(this.#all()) })
    watch(this.store, signal, (now, before) => now.documents !== before.documents && keep())
    watch(useShell, signal, (now, before) => now.connected !== before.connected && keep())
  }

  dirtyPaths(): string[] {
    return this.#all().flatMap((document) => (isDirty(document) ? [document.path] : []))
  }

  hasUnsentDrafts(): boolean {
    return this.#all().some(isUnsent)
  }

  /** The loaded files as the host has them, which may be a few keystrokes behind. */
  textsOnHost(): [string, string][] {
    return this.#all().map(({ path, held, disk }) => [path, held?.text ?? disk.text])
  }

  load(path: string): Promise<void> {
    return this.#inTurn(async () => {
      if (this.#at(path)) return
      await this.#pageStorage.deliver()
      const file = await ask('readFile', { path }, this.signal)
      const author = this.#pageStorage.lastAuthorOf(path)
      this.#put(documentOf(path, file, file.drafts.find((draft) => draft.author === author) ?? file.drafts[0]))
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
      for (const { path } of this.#all()) await this.#sendDraft(path)
    })
  }

  /**
   * Resolves to false, and brings the file forward, when the host is out of reach or the user must first settle a conflict.
   * `overwrites` is the version on disk that the user chose to replace.
   */
  async save(path: string, overwrites?: string): Promise<boolean> {
    const needsSaving = (document?: Document): document is Document => !!document && (isDirty(document) || overwrites !== undefined)
    if (!needsSaving(this.#at(path))) return true
    // A turn would wait, unseen, for the connection.
    if (!useShell.getState().connected) return this.#refuse(path, { saveMissed: true })
    const saved = await this.#inTurn(async () => {
      await this.#dropOutgrownDraft(path)
      const document = this.#at(path)
      if (!needsSaving(document)) return true
      const { text, base } = document
      try {
        const { version } = await ask('saveFile', { ...lineageOf(document), text, version: base, overwrites }, this.signal)
        this.#update(path, { baseText: text, base: version, disk: { text, version }, held: null, saveMissed: false })
        return true
      } catch (error) {
        const { code } = problemOf(error)
        if (code === 'disconnected') return this.#refuse(path, { saveMissed: true })
        if (code !== 'conflict') throw error
        await this.#read(path)
        return this.#refuse(path, { saveMissed: false })
      }
    })
    if (useShell.getState().connected) await this.sendDrafts()
    return saved
  }

  async saveAll(paths = this.dirtyPaths()): Promise<boolean> {
    return (await Promise.all(paths.map((path) => this.save(path)))).every(Boolean)
  }

  /** Drops the unsaved edits for what is on disk now. They stay if the file has gone. */
  revert(path: string): Promise<void> {
    return this.#inTurn(async () => {
      await this.#read(path)
      const disk = this.#at(path)?.disk
      if (disk?.version) this.#update(path, { text: disk.text, baseText: disk.text, base: disk.version, saveMissed: false })
      await this.#sendDraft(path)
    })
  }

  /** Shows another tab's or window's draft. The edits that were on show become the other draft. */
  switchTo(path: string, { author }: Draft): Promise<void> {
    return this.#inTurn(async () => {
      await this.#sendDraft(path)
      const file = await ask('readFile', { path }, this.signal)
      const draft = file.drafts.find((other) => other.author === author)
      if (!draft) return
      this.#put(documentOf(path, file, draft))
      // This makes it the latest, which the graph follows.
      await ask('setDraft', { path, ...draft }, this.signal)
    })
  }

  discardOther(path: string, { author, text }: Draft): Promise<void> {
    return this.#inTurn(async () => {
      await ask('setDraft', { path, text: null, author: crypto.randomUUID(), replaces: { author, text } }, this.signal)
      await this.#read(path)
    })
  }

  /** Takes in a change to the file or to its drafts. */
  refresh(path: string, { resuming = false } = {}): Promise<void> {
    return this.#inTurn(async () => {
      const before = this.#at(path)
      if (!before) return
      await this.#read(path, resuming)
      // Mere typing waits for its pause.
      const after = this.#at(path)
      if (resuming || after?.held?.text !== before.held?.text || after?.base !== before.base) await this.#sendDraft(path)
    })
  }

  /** Catches up after a start or a lost connection: the host's drafts get tabs, and the host gets ours. */
  async resume(): Promise<void> {
    for (const { path } of this.#all()) attempt(this.refresh(path, { resuming: true }))
    await this.sendDrafts()
    await this.#pageStorage.deliver()
    const drafts = await ask('listDrafts', {}, this.signal)
    // Another tab may discard the draft of a deleted file in the meantime.
    await Promise.all(drafts.filter((path) => !this.#at(path)).map((path) => this.open(path).catch(asNoFile)))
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
        const document = this.#at(path)
        if (document) await ask('setDraft', { ...lineageOf(document), text: null }, this.signal)
        this.#forget(path)
      })
    }
  }

  async close(path: string): Promise<void> {
    if (!(await this.settleEdits(this.dirtyPaths().filter((dirty) => dirty === path)))) return
    await this.sendDrafts()
    this.#forget(path)
  }

  rename(rename: Events['pathRenamed']): Promise<void> {
    return this.#inTurn(async () => {
      await ask('renamePath', rename, this.signal)
      this.#move(rename)
    })
  }

  /** Takes in a rename, which another page may have made. */
  follow(rename: Events['pathRenamed']): Promise<void> {
    return this.#inTurn(async () => this.#move(rename))
  }

  /** Unsaved edits go to the trash with their file. One that is typed in meanwhile stays open. */
  delete(entry: string): Promise<Deletion> {
    return this.#inTurn(async () => {
      const doomed = (): Document[] => this.#all().filter(({ path }) => isUnder(entry, path))
      for (const { path } of doomed()) await this.#sendDraft(path)
      const deletion = await ask('deletePath', { path: entry }, this.signal)
      for (const document of doomed()) if (!isUnsent(document)) this.#forget(document.path)
      return deletion
    })
  }

  #move(rename: Events['pathRenamed']): void {
    const moved = this.#all().filter(({ path }) => isUnder(rename.from, path))
    if (moved.length === 0) return
    const renamed = (path: string): string => afterRename(path, rename)
    this.store.setState(({ documents, tabs, active }) => {
      const next = new Map(documents)
      for (const { path } of moved) next.delete(path)
      for (const document of moved) next.set(renamed(document.path), { ...document, path: renamed(document.path) })
      return { documents: next, tabs: [...new Set(tabs.map(renamed))], active: active && renamed(active) }
    })
  }

  async #read(path: string, resuming = false): Promise<void> {
    const file = await ask('readFile', { path }, this.signal).catch(asNoFile)
    const document = this.#at(path)
    if (document) this.#put(afterReading(document, file, resuming))
  }

  async #sendDraft(path: string): Promise<void> {
    await this.#dropOutgrownDraft(path)
    const document = this.#at(path)
    if (!document || !isUnsent(document)) return
    const request = draftRequestOf(document)
    await ask('setDraft', request, this.signal)
    this.#update(path, { held: request.text === null ? null : { author: document.author, text: request.text, base: document.base } })
  }

  /** The host never moves a draft's base, so edits to a version that was loaded since begin a new draft. */
  async #dropOutgrownDraft(path: string): Promise<void> {
    const document = this.#at(path)
    if (!document?.held || document.held.base === document.base) return
    await ask('setDraft', { ...lineageOf(document), text: null }, this.signal)
    this.#update(path, { held: null })
  }

  #refuse(path: string, changes: Partial<Document>): false {
    this.#update(path, changes)
    this.#addTab(path)
    this.store.setState({ active: path })
    return false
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
