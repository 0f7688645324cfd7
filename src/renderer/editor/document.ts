import type { Draft, FileContent, Params } from '../../shared/api'

export interface Document {
  path: string
  text: string
  /** The version that the edits began from, and its text where this page has seen it. */
  base: string
  baseText: string | null
  /** The file as last read. Its version is empty once it is deleted. */
  disk: { text: string; version: string }
  readOnly: boolean
  /** Signs the drafts that this page writes. */
  author: string
  /** The host's draft that stands for these edits. A restored one keeps its own author until it is edited. */
  held: Draft | null
  /** Those of other tabs and windows, open or closed. */
  otherDrafts: Draft[]
  /** A save was asked for while the host was out of reach. */
  saveMissed: boolean
}

export const isDirty = (document: Document): boolean => document.text !== document.baseText
const draftTextOf = (document: Document): string | null => (isDirty(document) ? document.text : null)
export const isUnsent = (document: Document): boolean => draftTextOf(document) !== (document.held?.text ?? null)

/** What happened on disk that the user has yet to settle. */
export function conflictOf({ disk, base }: Document): 'changed' | 'deleted' | null {
  if (disk.version === '') return 'deleted'
  return disk.version === base ? null : 'changed'
}

/** Tells the host which drafts an edit takes the place of. */
export function lineageOf({ path, author, held }: Document): Pick<Params<'setDraft'>, 'path' | 'author' | 'replaces'> {
  return held && held.author !== author ? { path, author, replaces: { author: held.author, text: held.text } } : { path, author }
}

export function draftRequestOf(document: Document): Params<'setDraft'> {
  return { ...lineageOf(document), text: draftTextOf(document), base: document.base }
}

export function documentOf(path: string, { text, version, readOnly, drafts }: FileContent, draft?: Draft): Document {
  const base = draft?.base ?? version
  return {
    path,
    text: draft?.text ?? text,
    base,
    baseText: version !== '' && base === version ? text : null,
    disk: { text, version },
    readOnly,
    author: crypto.randomUUID(),
    held: draft ?? null,
    otherDrafts: drafts.filter((other) => other !== draft),
    saveMissed: false,
  }
}

/**
 * A clean document follows the disk, and one that only shows another's draft follows that draft. Text that was typed here stays, and
 * counts as unsent if the host has lost it. So does all text when `resuming`, as the host may have restarted without its drafts.
 */
export function afterReading(document: Document, file: FileContent, resuming: boolean): Document {
  const { path, author, held: before, text, baseText } = document
  const { drafts, version, readOnly } = file
  const restored = drafts.find((draft) => draft.author === before?.author && draft.text === before.text)
  const onlyShown = before !== null && before.author !== author && before.text === text
  if (onlyShown && !restored && !resuming && version !== '')
    return documentOf(path, file, drafts.find((draft) => draft.author === before.author) ?? drafts[0])

  const held = drafts.find((draft) => draft.author === author) ?? restored ?? null
  const otherDrafts = drafts.filter((draft) => draft !== held && draft.author !== author)
  const read = { ...document, disk: { text: file.text, version }, readOnly, held, otherDrafts }
  if (version === '') return read
  const rebased = { ...read, base: version, baseText: file.text }
  if (file.text === text) return { ...rebased, saveMissed: false }
  // Undoing every edit does not settle a conflict: loading the disk's text now would put Redo out of reach.
  if (!isDirty(document) && version !== document.disk.version) return { ...rebased, text: file.text }
  return file.text === baseText || version === document.base ? rebased : read
}
