import { editor, Emitter, languages } from 'monaco-editor/editor'
import { ACTION_SYMBOLS } from '../../core/base/actions'
import { ask } from '../backend'
import { explainChange } from '../causes/actions'
import { ACTION_WORDS } from '../graph/words'
import { usePlan } from '../state/plan'
import { attempt } from '../state/shell'
import { sendDrafts } from './documents'
import { pathOf, toEditorRange } from './models'

const EXPLAIN = 'whyform.explain'

/** Puts the planned action and a "why?" above each block that changes. */
export function registerPlanLenses(): void {
  const changed = new Emitter<languages.CodeLensProvider>()
  const provider: languages.CodeLensProvider = {
    onDidChange: changed.event,
    async provideCodeLenses(model) {
      if (!usePlan.getState()) return { lenses: [] }
      await sendDrafts()
      const blocks = await ask('plannedBlocks', { filename: pathOf(model.uri) })
      if (model.isDisposed()) return { lenses: [] }
      const lenses = blocks.map(({ range, action, count, change }) => {
        const title = `${ACTION_SYMBOLS[action]} ${count > 1 ? `${count} ` : ''}${ACTION_WORDS[action]} · why?`
        return { range: toEditorRange(model, range), command: { id: EXPLAIN, title, arguments: [change] } }
      })
      return { lenses }
    },
  }
  editor.registerCommand(EXPLAIN, (_accessor, change: string) => attempt(explainChange(change)))
  languages.registerCodeLensProvider('hcl', provider)
  usePlan.subscribe(() => changed.fire(provider))
}
