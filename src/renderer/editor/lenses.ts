import { editor, Emitter, languages, type IDisposable } from 'monaco-editor/editor'
import { lensTitleOf } from '../../core/report/editor/words'
import { ask } from '../backend'
import { explainChange } from '../causes/actions'
import type { OpenRoot } from '../state/root'
import { attempt } from '../state/shell'
import { unlessWithdrawn } from './cancellation'
import { pathOf, toEditorRange } from './models'

const EXPLAIN = 'whyform.explain'

/** Puts the planned or predicted action and a "why?" above each block that changes. */
export function registerPlanLenses(root: OpenRoot): IDisposable[] {
  const changed = new Emitter<languages.CodeLensProvider>()
  const provider: languages.CodeLensProvider = {
    onDidChange: changed.event,
    async provideCodeLenses(model, token) {
      if (!root.prediction.shown) return { lenses: [] }
      const blocks = await unlessWithdrawn(root.signal, token, async (signal) => {
        await root.folder.documents.sendDrafts()
        return ask('plannedBlocks', { filename: pathOf(model.uri), lastPlan: root.prediction.store.getState().prefersPlan }, signal)
      })
      if (!blocks || model.isDisposed()) return { lenses: [] }
      const lenses = blocks.map((block) => ({
        range: toEditorRange(model, block.range),
        command: { id: EXPLAIN, title: lensTitleOf(block), arguments: [block.change] },
      }))
      return { lenses }
    },
  }
  return [
    editor.registerCommand(EXPLAIN, (_accessor, change: string) => attempt(explainChange(root, change))),
    languages.registerCodeLensProvider('hcl', provider),
    { dispose: root.prediction.store.subscribe((now, before) => now.shown !== before.shown && changed.fire(provider)) },
  ]
}
