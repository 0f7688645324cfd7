import { editor, languages, Range as EditorRange, type IDisposable, type IRange } from 'monaco-editor/editor'
import { valueMarkdown } from '../../core/report/editor/value-markdown'
import type { ValueAnswer, ValueRow } from '../../core/results/value'
import type { OpenRoot } from '../state/root'
import { attempt } from '../state/shell'
import type { SourcePlace } from '../values/store'
import { unlessWithdrawn } from './cancellation'
import { DOCUMENTS, toEditorRange, toPlace } from './models'

const OPEN = 'whyform.openValue'

interface Found {
  answer: ValueAnswer
  place: SourcePlace
}

/** Values in the hover, and "Show Value" in the context menu. */
export function registerValueHover({ folder, watched, signal: lifetime }: OpenRoot, view: editor.IStandaloneCodeEditor): IDisposable[] {
  /** The latest hover's. A link names one by its number, so that no text of the user's is in an address. */
  let links: (() => void)[] = []
  /** What a click on a step has selected does not keep the user from hovering over its parts. */
  let userSelected = false

  /** The value of the first of these that is in an expression. */
  async function find(model: editor.ITextModel, ranges: IRange[], signal: AbortSignal): Promise<Found | undefined> {
    const places = ranges.map((range) => toPlace(model, range))
    await folder.documents.sendDrafts()
    for (const [index, asked] of places.entries()) {
      // oxlint-disable-next-line no-await-in-loop -- The next is asked only if this has no answer.
      const answer = await watched.at(asked, signal)
      if (!answer || model.isDisposed()) continue
      // The whole expression is easier to follow through typing than a point in it.
      const whole = answer.range?.filename === asked.at.filename && toEditorRange(model, answer.range)
      return { answer, place: whole && EditorRange.containsRange(whole, ranges[index]!) ? toPlace(model, whole) : asked }
    }
    return undefined
  }

  function open({ answer, place }: Found, row?: ValueRow): void {
    view.trigger(OPEN, 'editor.action.hideHover', null)
    watched.open(place, answer.chosen)
    if (row) watched.choose(row.id)
  }

  async function showValue(): Promise<void> {
    const [model, selection] = [view.getModel(), view.getSelection()]
    const found = model && selection && (await find(model, [selection], lifetime))
    if (found) open(found)
    else watched.openBox()
  }

  folder.editor.store.setState({ showValue })
  return [
    { dispose: () => folder.editor.store.setState({ showValue: null }) },
    view.onDidChangeCursorSelection(({ source, selection }) => (userSelected = source !== 'api' && !selection.isEmpty())),
    editor.registerCommand(OPEN, (_accessor, link: number) => links[link]?.()),
    editor.addEditorAction({
      id: 'whyform.showValue',
      label: 'Show Value',
      contextMenuGroupId: 'navigation',
      contextMenuOrder: 2,
      run: () => attempt(showValue()),
    }),
    languages.registerHoverProvider(DOCUMENTS, {
      async provideHover(model, position, token) {
        const selection = userSelected && view.getModel() === model ? view.getSelection() : null
        const point = EditorRange.fromPositions(position)
        const ranges = selection?.containsPosition(position) ? [selection, point] : [point]
        const found = await unlessWithdrawn(lifetime, token, (signal) => find(model, ranges, signal))
        if (!found) return null
        links = []
        const linkTo = (row?: ValueRow): string => `command:${OPEN}?${links.push(() => open(found, row)) - 1}`
        const { at, end } = found.place
        return {
          range: end && toEditorRange(model, { filename: at.filename, start: at, end }),
          contents: [{ value: valueMarkdown(found.answer, linkTo), isTrusted: { enabledCommands: [OPEN] } }],
        }
      },
    }),
  ]
}
