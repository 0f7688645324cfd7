import { editor, Range as EditorRange, type IDisposable } from 'monaco-editor/editor'
import type { OpenRoot } from '../state/root'
import { attempt } from '../state/shell'
import { modelOf, toEditorRange, toPlace } from './models'

const MARK = { className: 'watched-value', stickiness: editor.TrackedRangeStickiness.AlwaysGrowsWhenTypingAtEdges }

/** Underlines the Value pane's expression, and keeps the pane on it while the text around it is edited. */
export function markWatchedValue({ watched, folder }: OpenRoot): IDisposable[] {
  let unmark: (() => void) | undefined

  function mark(): void {
    unmark?.()
    unmark = undefined
    const { subject, opened } = watched.store.getState()
    const model = subject.kind === 'source' && modelOf(subject.at.filename)
    if (!model) return
    let range = toEditorRange(model, { filename: subject.at.filename, start: subject.at, end: subject.end ?? subject.at })
    const marks = model.deltaDecorations([], [{ range, options: MARK }])
    const listening = model.onDidChangeContent(() => {
      const now = model.getDecorationRange(marks[0]!)
      if (!now || EditorRange.equalsRange(now, range)) return
      range = now
      const place = toPlace(model, now)
      // The host must have the text before it is asked about a place in it.
      attempt(folder.documents.sendDrafts().then(() => (watched.store.getState().opened === opened ? watched.move(place) : undefined)))
    })
    unmark = () => {
      listening.dispose()
      if (!model.isDisposed()) model.deltaDecorations(marks, [])
    }
  }

  mark()
  const unsubscribe = watched.store.subscribe((now, before) => {
    if (now.opened !== before.opened || now.subject.kind !== before.subject.kind) mark()
  })
  // A new model gets its own listeners first, so that the draft is up to date when this one runs.
  return [editor.onDidCreateModel(() => queueMicrotask(mark)), { dispose: unsubscribe }, { dispose: () => unmark?.() }]
}
