import { create } from 'zustand'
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

interface Documents {
  /** Every loaded file. Some have no tab: a list of references previews them. */
  documents: ReadonlyMap<string, Document>
  tabs: string[]
  active: string | null
}

export const useDocuments = create<Documents>(() => ({ documents: new Map(), tabs: [], active: null }))

const TYPING_PAUSE_MS = 150
let draftTimer: number | undefined
let lastTurn: Promise<unknown> = Promise.resolve()

const documentAt = (path: string): Document | undefined => useDocuments.getState().documents.get(path)
const allDocuments = (): Document[] => [...useDocuments.getState().documents.values()]
export const isDirty = (document: Document): boolean => document.text !== document.savedText
const draftOf = (document: Document): string | null => (isDirty(document) ? document.text : null)
export const dirtyPaths = (): string[] => allDocuments().flatMap((document) => (isDirty(document) ? [document.path] : []))

/** Reads and writes take turns, so that a save is never mistaken for an outside change or overtaken by an older draft. */
function inTurn<Value>(work: () => Promise<Value>): Promise<Value> {
  const turn = lastTurn.then(work)
  lastTurn = turn.catch(() => undefined)
  return turn
}

function put(document: Document): void {
  useDocuments.setState(({ documents }) => ({ documents: new Map(documents).set(document.path, document) }))
}

function update(path: string, changes: Partial<Document>): void {
  const document = documentAt(path)
  if (document) put({ ...document, ...changes })
}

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

function addTab(path: string): void {
  useDocuments.setState(({ tabs }) => ({ tabs: tabs.includes(path) ? tabs : [...tabs, path] }))
}

export function loadDocument(path: string): Promise<void> {
  return inTurn(async () => {
    if (!documentAt(path)) put(documentOf(path, await ask('readFile', { path })))
  })
}

export async function openDocument(path: string): Promise<void> {
  if (!documentAt(path)) await loadDocument(path)
  addTab(path)
  useDocuments.setState({ active: path })
}

export function stepThroughTabs(step: 1 | -1): void {
  useDocuments.setState(({ tabs, active }) => ({ active: tabs.at((tabs.indexOf(active ?? '') + step) % tabs.length) ?? null }))
}

export function editDocument(path: string, text: string): void {
  update(path, { text })
  addTab(path)
  clearTimeout(draftTimer)
  draftTimer = setTimeout(() => attempt(sendDrafts()), TYPING_PAUSE_MS)
}

export const hasUnsentDrafts = (): boolean => allDocuments().some((document) => draftOf(document) !== document.sentDraft)

/** Resolves once the host has the text that the user sees. */
export function sendDrafts(): Promise<void> {
  return inTurn(async () => {
    for (const document of allDocuments()) {
      const text = draftOf(document)
      if (text === document.sentDraft) continue
      await ask('setDraft', { path: document.path, text })
      update(document.path, { sentDraft: text })
    }
  })
}

/** Resolves to false, and brings the file forward, when the user must first settle a conflict. */
export async function saveDocument(path: string, { overwrite = false } = {}): Promise<boolean> {
  const saved = await inTurn(async () => {
    const document = documentAt(path)
    if (!document || !(isDirty(document) || overwrite)) return true
    try {
      const { version } = await ask('saveFile', { path, text: document.text, version: overwrite ? null : document.version })
      update(path, { savedText: document.text, version, sentDraft: null, conflict: null })
      return true
    } catch (error) {
      if (problemOf(error).code !== 'conflict') throw error
      update(path, { conflict: document.conflict ?? 'changed' })
      await openDocument(path)
      return false
    }
  })
  await sendDrafts()
  return saved
}

export async function saveDocuments(paths: string[]): Promise<boolean> {
  return (await Promise.all(paths.map((path) => saveDocument(path)))).every(Boolean)
}

/** Drops the unsaved edits for what is on disk now. */
export function revertDocument(path: string): Promise<void> {
  return inTurn(async () => {
    await ask('setDraft', { path, text: null })
    put(documentOf(path, await ask('readFile', { path })))
  })
}

/** A clean file follows the disk. One with edits keeps them and asks. */
export function followDisk(path: string, version?: string | null): Promise<void> {
  return inTurn(async () => {
    if (!documentAt(path)) return
    if (version === null) return update(path, { conflict: 'deleted' })
    const file = await ask('readFile', { path })
    const document = documentAt(path)
    if (!document) return
    const onDisk = { savedText: file.text, version: file.version, conflict: null }
    if (!isDirty(document)) update(path, { ...onDisk, text: file.text })
    else if ((file.text === document.savedText && !file.draftOutdated) || file.text === document.text) update(path, onDisk)
    else update(path, { conflict: 'changed' })
  })
}

/** Catches up after a start or a lost connection: the host's drafts get tabs, and the host gets ours. */
export async function resumeDocuments(): Promise<void> {
  const drafts = await ask('listDrafts', {})
  for (const { path } of allDocuments()) {
    // The host may have restarted without our draft.
    if (!drafts.includes(path)) update(path, { sentDraft: null })
    attempt(followDisk(path))
  }
  await sendDrafts()
  await Promise.all(drafts.filter((path) => !documentAt(path)).map(openDocument))
}

function forget(path: string): void {
  useDocuments.setState(({ documents, tabs, active }) => {
    const remaining = tabs.filter((tab) => tab !== path)
    return {
      documents: new Map([...documents].filter(([other]) => other !== path)),
      tabs: remaining,
      active: active === path ? (remaining[tabs.indexOf(path)] ?? remaining.at(-1) ?? null) : active,
    }
  })
}

/** Asks what to do with unsaved edits. Resolves to true when none are left. */
export async function settleEdits(paths: string[]): Promise<boolean> {
  if (paths.length === 0) return true
  const choice = await askUser('Save your edits?', `There are unsaved edits in ${paths.join(', ')}.`, ['Discard edits', 'Save'])
  if (choice !== 'Discard edits') return choice === 'Save' && saveDocuments(paths)
  await discardEdits(paths)
  return true
}

export async function discardEdits(paths: string[]): Promise<void> {
  for (const path of paths) {
    await inTurn(async () => {
      await ask('setDraft', { path, text: null })
      forget(path)
    })
  }
}

export async function closeDocument(path: string): Promise<void> {
  if (!(await settleEdits(dirtyPaths().filter((dirty) => dirty === path)))) return
  await sendDrafts()
  forget(path)
}

export function resetDocuments(): void {
  useDocuments.setState(useDocuments.getInitialState())
}
