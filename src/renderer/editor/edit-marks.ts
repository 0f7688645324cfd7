import { editor, type IDisposable, type IRange } from 'monaco-editor/editor'
import { groupBy } from '../../core/base/collections'
import { counted } from '../../core/base/words'
import { escapeMarkdown } from '../../core/report/editor/markdown'
import type { Edit } from '../../core/results/edit'
import { siteOf } from '../../core/results/edit-facts'
import type { EditMark } from '../../core/results/prediction'
import { explainChange, explainEdit } from '../causes/actions'
import { verdictOf } from '../causes/edits'
import { isPredicting } from '../state/prediction'
import type { OpenRoot } from '../state/root'
import { attempt } from '../state/shell'
import { dayOf } from '../widgets/format'
import { captionAfter, CaptionRows, fitsBeside, type Caption, type CaptionRow } from './captions'
import { followForeseenMarks, foreseenCaptionOf, foreseenOptionsOf } from './foreseen-marks'
import { pathOf, toEditorRange } from './models'
import { oldTextZone } from './old-text'
import './edit-marks.css'

/** An edit at its place in the text as it is now. */
interface Mark {
  edit: Edit
  line: number
  /** Missing once the edited text has been retyped, when the plan no longer says what it does. */
  range?: IRange
  /** Whole lines were removed, so the mark stands beside the old text and not beside the line that follows it. */
  isGap: boolean
}

function marksIn({ plan, positions }: OpenRoot, model: editor.ITextModel): Mark[] {
  return (plan.store.getState()?.edits ?? []).flatMap((edit) => {
    const site = siteOf(edit)
    const line = site?.filename === pathOf(model.uri) ? positions.lineOf(site) : undefined
    if (!site || line === undefined) return []
    const now = positions.of(site)
    const range = now && toEditorRange(model, now)
    if (edit.range || edit.oldLines.length === 0) return { edit, line, range, isGap: false }
    const stand = range ? standOf(range, model) : 'before'
    return { edit, line: stand === 'after' ? line + 1 : line, range, isGap: stand !== 'within' || edit.oldLines.length > 1 }
  })
}

/** Where a gap is in its line. One for the last block of a file is at the end of the block before it. */
function standOf({ startLineNumber: line, startColumn }: IRange, model: editor.ITextModel): 'before' | 'within' | 'after' {
  if (startColumn <= (model.getLineFirstNonWhitespaceColumn(line) || Infinity)) return 'before'
  return startColumn >= model.getLineLastNonWhitespaceColumn(line) ? 'after' : 'within'
}

/** The old text has been typed again, so it would only repeat the lines below it. */
function isUndone({ edit: { oldLines }, line, range, isGap }: Mark, model: editor.ITextModel): boolean {
  // A removed line may well have a twin after it.
  if (isGap && range) return false
  return oldLines.every((old, at) => line + at <= model.getLineCount() && model.getLineContent(line + at) === old)
}

/** Beside a prediction the marks are `dated`, as the edits since may have undone them. */
function captionOf(marks: Mark[], dated: boolean): Caption {
  const { edit } = marks[0]!
  const { words, tone } = verdictOf(edit)
  const more = marks.length > 1 && `${counted(marks.length - 1, 'more edit')} here`
  const text = [words, tone === 'calm' && edit.note, edit.onBase && 'already on the base', more].filter(Boolean).join(' · ')
  return { text: dated ? `last plan: ${text}` : text, className: `edit-caption edit-caption-${dated ? 'calm' : tone}` }
}

function factsOf(edit: Edit): string[] {
  const { title, note, commit } = edit
  const origin = commit ? `${commit.hash.slice(0, 7)} “${commit.subject}”, ${commit.author}, ${dayOf(commit.date)}` : 'not committed'
  return [title, verdictOf(edit).words, note ?? [], origin].flat()
}

function glyphOf(edit: Edit): string {
  const { tone } = verdictOf(edit)
  return `edit-mark tone-${tone} edit-mark-${tone === 'calm' ? edit.effect : tone}`
}

function endOf(line: number, model: editor.ITextModel): IRange {
  const end = model.getLineMaxColumn(line)
  return { startLineNumber: line, startColumn: end, endLineNumber: line, endColumn: end }
}

/** `marks` start on one line, worst first. */
function decorationsOf(marks: Mark[], model: editor.ITextModel, after: editor.InjectedTextOptions | null): editor.IModelDeltaDecoration[] {
  const { edit, line } = marks[0]!
  return [
    {
      range: endOf(line, model),
      options: {
        showIfCollapsed: true,
        glyphMarginClassName: glyphOf(edit),
        glyphMarginHoverMessage: marks.map((mark) => ({ value: factsOf(mark.edit).map(escapeMarkdown).join('  \n') })),
        after,
      },
    },
    ...marks.flatMap(({ range, edit: each }) =>
      range && each.range
        ? [
            {
              range,
              options: {
                className: range.startLineNumber === range.endLineNumber ? 'edit-new-text' : null,
                stickiness: editor.TrackedRangeStickiness.NeverGrowsWhenTypingAtEdges,
              },
            },
            {
              range,
              options: {
                isWholeLine: true,
                className: 'edit-new-line',
              },
            },
          ]
        : [],
    ),
  ]
}

/** Old lines, with the marks that share them. Removed ones bear their caption. */
interface OldText {
  sharing: Mark[]
  after: editor.InjectedTextOptions | null
}

function isSameOldText(a: OldText, b: OldText | undefined): boolean {
  if (a.after?.content !== b?.after?.content || a.sharing.length !== b?.sharing.length) return false
  return a.sharing.every(({ edit, line }, at) => edit === b.sharing[at]?.edit && line === b.sharing[at].line)
}

/** Shows the edits in the file that `view` holds: the plan's old text, and a mark, planned or predicted, that leads to the cause. */
export function showEdits(root: OpenRoot, view: editor.ICodeEditor, model: editor.ITextModel): IDisposable {
  let decorations: string[] = []
  let byLine = new Map<number, Mark[]>()
  let foreseen = new Map<number, EditMark>()
  const zones = new Map<string, Edit>()
  let drawn: OldText[] = []
  const captionRows = new CaptionRows(view)

  function drawZones(oldTexts: OldText[]): void {
    view.changeViewZones((accessor) => {
      for (const id of zones.keys()) accessor.removeZone(id)
      zones.clear()
      for (const { sharing, after } of oldTexts) {
        const { edit, line, isGap } = sharing[0]!
        const mark = isGap ? { glyph: glyphOf(edit), after, facts: factsOf(edit) } : undefined
        const zone = oldTextZone(
          view,
          sharing.map((each) => each.edit),
          mark,
        )
        zones.set(accessor.addZone({ ...zone, afterLineNumber: line - 1 }), edit)
      }
    })
  }

  function draw(marks: Mark[], predicted: Map<number, EditMark>): void {
    foreseen = predicted
    const dated = isPredicting(root.prediction.store.getState())
    const onLines = marks.filter(({ range, isGap, line }) => range && !isGap && line <= model.getLineCount() && !foreseen.has(line))
    byLine = groupBy(onLines, ({ line }) => line)
    const rows: CaptionRow[] = []
    /** Gives what to put after the text, unless the caption needs a row of its own. */
    function place(row: CaptionRow, text = model.getLineContent(row.line)): editor.InjectedTextOptions | null {
      if (fitsBeside(view, model, text, row)) return captionAfter(row)
      rows.push(row)
      return null
    }
    decorations = model.deltaDecorations(decorations, [
      ...[...byLine].flatMap(([line, sharing]) => decorationsOf(sharing, model, place({ line, ...captionOf(sharing, dated) }))),
      ...[...foreseen].map(([line, mark]) => ({
        range: endOf(line, model),
        options: { ...foreseenOptionsOf(mark), after: place({ line, ...foreseenCaptionOf(mark) }) },
      })),
    ])
    const standing = marks.filter((mark) => mark.edit.oldLines.length > 0 && !isUndone(mark, model))
    const oldTexts = [...groupBy(standing, ({ edit, line }) => [line, ...edit.oldLines].join('\n')).values()].map((sharing) => {
      const { edit, line, isGap } = sharing[0]!
      return {
        sharing,
        after: isGap ? place({ line: line - 1, isUnderOldText: true, ...captionOf(sharing, dated) }, edit.oldLines[0]) : null,
      }
    })
    if (oldTexts.length !== drawn.length || !oldTexts.every((old, at) => isSameOldText(old, drawn[at]))) drawZones(oldTexts)
    drawn = oldTexts
    captionRows.draw(rows)
  }

  const drawAll = (): void => draw(marksIn(root, model), foreseenMarks())
  const shown = new AbortController()
  // Monaco must have finished with a keystroke before its decorations are replaced.
  const redraw = (): void => queueMicrotask(() => shown.signal.aborted || model.isDisposed() || drawAll())
  const foreseenMarks = followForeseenMarks(root, model, AbortSignal.any([root.signal, shown.signal]), redraw)
  const stops = [root.prediction.store.subscribe(redraw), root.folder.documents.store.subscribe(redraw)]
  const resizes = view.onDidLayoutChange(redraw)
  const clicks = view.onMouseDown(({ target }) => {
    const { GUTTER_GLYPH_MARGIN, GUTTER_VIEW_ZONE } = editor.MouseTargetType
    const edit =
      target.type === GUTTER_VIEW_ZONE
        ? zones.get(target.detail.viewZoneId)
        : target.type === GUTTER_GLYPH_MARGIN && byLine.get(target.position.lineNumber)?.[0]?.edit
    if (edit) explainEdit(root, edit)
    const mark = target.type === GUTTER_GLYPH_MARGIN ? foreseen.get(target.position.lineNumber) : undefined
    if (mark?.changes[0]) attempt(explainChange(root, mark.changes[0]))
    else if (mark) root.folder.panes.showSidebar('causes')
  })
  drawAll()
  return {
    dispose() {
      shown.abort()
      for (const stop of stops) stop()
      clicks.dispose()
      resizes.dispose()
      if (!model.isDisposed()) draw([], new Map())
      captionRows.dispose()
    },
  }
}
