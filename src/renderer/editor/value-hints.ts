import { Emitter, languages, type IDisposable } from 'monaco-editor/editor'
import { hintLabelOf } from '../../core/report/editor/words'
import { ask } from '../backend'
import { useAppearance } from '../state/appearance'
import type { OpenRoot } from '../state/root'
import { valuesRevision } from '../values/words'
import { unlessWithdrawn } from './cancellation'
import { DOCUMENTS, pathOf } from './models'

/** Short values and numbers of instances at the ends of lines, while the user has them on. */
export function registerValueHints({ folder, workspace, signal: lifetime }: OpenRoot): IDisposable[] {
  const changed = new Emitter<void>()
  const areOn = (): boolean => useAppearance.getState().valueHints === true
  return [
    languages.registerInlayHintsProvider(DOCUMENTS, {
      onDidChangeInlayHints: changed.event,
      async provideInlayHints(model, { startLineNumber: fromLine, endLineNumber: toLine }, token) {
        const found =
          areOn() && workspace.getState().analysed
            ? await unlessWithdrawn(lifetime, token, async (signal) => {
                await folder.documents.sendDrafts()
                return ask('valueHints', { filename: pathOf(model.uri), fromLine, toLine }, signal)
              })
            : []
        const hints = (found ?? [])
          .filter(({ line }) => !model.isDisposed() && line <= model.getLineCount())
          .map((hint) => ({
            label: hintLabelOf(hint),
            position: { lineNumber: hint.line, column: model.getLineMaxColumn(hint.line) },
            paddingLeft: true,
          }))
        return { hints, dispose: () => undefined }
      },
    }),
    { dispose: useAppearance.subscribe((now, before) => now.valueHints !== before.valueHints && changed.fire()) },
    { dispose: workspace.subscribe((now, before) => areOn() && valuesRevision(now) !== valuesRevision(before) && changed.fire()) },
  ]
}
