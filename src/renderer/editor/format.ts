import { isNativeSyntax } from '../../core/config/module-files'
import { ask, ProblemError } from '../backend'
import { useAppearance } from '../state/appearance'
import type { OpenFolder } from '../state/folder'
import { dismissFailure, useShell } from '../state/shell'

/** Longer than the host gives `fmt`. It keeps a lost connection from holding up a save. */
const PATIENCE_MS = 12_000

export async function formatDocument({ documents, editor, signal }: OpenFolder, path: string): Promise<void> {
  const current = (): string | undefined => documents.store.getState().documents.get(path)?.text
  const text = current()
  if (text === undefined) return
  if (documents.store.getState().documents.get(path)?.readOnly)
    throw new ProblemError({ code: 'not-formatted', title: `${path} was not formatted`, advice: 'It is read-only.' })
  const formatted = await ask('formatText', { path, text }, AbortSignal.any([signal, AbortSignal.timeout(PATIENCE_MS)]))
  if (useShell.getState().failure?.code === 'not-formatted') dismissFailure()
  // What was typed in the meantime wins.
  if (current() !== text || formatted.edits.length === 0) return
  const { applyEdits } = editor.store.getState()
  if (applyEdits) applyEdits(path, formatted.edits)
  else documents.edit(path, formatted.text)
}

/** Formats first where the user wants that. A file that cannot be formatted is saved all the same, and the reason is then thrown. */
export async function formatAndSave(folder: OpenFolder, paths: string[]): Promise<void> {
  const { documents } = folder.documents.store.getState()
  const isWanted = useAppearance.getState().formatOnSave && useShell.getState().connected
  const formattable = isWanted ? paths.filter((path) => isNativeSyntax(path) && !documents.get(path)?.readOnly) : []
  const outcomes = formattable.length > 0 ? await Promise.allSettled(formattable.map((path) => formatDocument(folder, path))) : []
  const isSaved = await folder.documents.saveAll(paths)
  const reason: unknown = outcomes.find((outcome) => outcome.status === 'rejected')?.reason
  if (isSaved && reason instanceof ProblemError)
    throw new ProblemError({ ...reason.problem, advice: `It was saved as it is. ${reason.problem.advice}` })
}
