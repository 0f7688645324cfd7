import { editor } from 'monaco-editor/editor'
import { escapeMarkdown } from '../../core/report/editor/markdown'
import type { EditMark } from '../../core/results/prediction'
import { ask } from '../backend'
import { latestOnly, watch, whenEnded } from '../state/lifetime'
import { orNone } from '../state/prediction'
import type { OpenRoot } from '../state/root'
import { attempt } from '../state/shell'
import type { Caption } from './captions'
import { pathOf, toEditorRange } from './models'

const MAX_NAMED = 10

/**
 * Asks what each edited line of a file would do, and gives a way to read the marks by the line that each is on now.
 * A mark moves with its text until the next answer, so it does not flicker.
 */
export function followForeseenMarks(
  { workspace, prediction }: OpenRoot,
  model: editor.ITextModel,
  lifetime: AbortSignal,
  changed: () => void,
): () => Map<number, EditMark> {
  const nextSignal = latestOnly(lifetime)
  let marks: EditMark[] = []
  let anchors: string[] = []

  function place(next: EditMark[]): void {
    if (model.isDisposed()) return
    marks = next
    const options = { stickiness: editor.TrackedRangeStickiness.NeverGrowsWhenTypingAtEdges }
    anchors = model.deltaDecorations(
      anchors,
      marks.map(({ range }) => ({ range: toEditorRange(model, range), options })),
    )
    changed()
  }

  async function load(): Promise<void> {
    const signal = nextSignal()
    const { plan, overview } = workspace.getState()
    place((plan && overview && (await orNone(ask('editMarks', { filename: pathOf(model.uri) }, signal)))) ?? [])
  }

  watch(workspace, lifetime, (now, before) => now.revision !== before.revision && attempt(load()))
  whenEnded(lifetime, () => place([]))
  attempt(load())
  return () => {
    if (prediction.store.getState().prefersPlan) return new Map()
    return new Map(marks.map((mark, at) => [model.getDecorationRange(anchors[at]!)?.startLineNumber ?? 1, mark]))
  }
}

const toneOf = ({ action, spares }: EditMark): string => (spares ? 'calm' : action)

export function foreseenCaptionOf(mark: EditMark): Caption {
  return { text: mark.label, className: `edit-caption foreseen-caption edit-caption-${toneOf(mark)}` }
}

export function foreseenOptionsOf(mark: EditMark): editor.IModelDecorationOptions {
  const { label, action, certain, spares, changes } = mark
  const more = changes.length > MAX_NAMED ? [`and ${changes.length - MAX_NAMED} more`] : []
  return {
    showIfCollapsed: true,
    glyphMarginClassName: `edit-mark foreseen-mark tone-${toneOf(mark)} edit-mark-${spares ? 'spares' : action}${certain ? '' : ' foreseen-possible'}`,
    glyphMarginHoverMessage: { value: [`Prediction: ${label}`, ...changes.slice(0, MAX_NAMED), ...more].map(escapeMarkdown).join('  \n') },
  }
}
