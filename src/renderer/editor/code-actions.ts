import { editor, languages } from 'monaco-editor/editor'
import { uniqueBy } from '../../core/base/collections'
import type { FixOffer } from '../../core/results/fix'
import { ask } from '../backend'
import { previewFix } from '../fixes/actions'
import { showImpact } from '../graph/store'
import { usePlan } from '../state/plan'
import { attempt } from '../state/shell'
import { sendDrafts } from './documents'
import { pathOf, toLocation } from './models'

const PREVIEW = 'whyform.previewFix'

/** Quick fixes, and "What if this changes?" in the context menu. */
export function registerCodeActions(): void {
  editor.registerCommand(PREVIEW, (_accessor, offer: FixOffer) => attempt(previewFix(offer)))
  languages.registerCodeActionProvider('hcl', {
    async provideCodeActions(model, { startLineNumber, endLineNumber }) {
      const offers = uniqueBy([...(await ask('fixes', {})), ...(usePlan.getState()?.fixes ?? [])], ({ id }) => id)
      const isHere = ({ range }: FixOffer): boolean =>
        range?.filename === pathOf(model.uri) && range.start.line <= endLineNumber && range.end.line >= startLineNumber
      const actions = offers
        .filter(isHere)
        .map((offer) => ({ title: offer.summary, kind: 'quickfix', command: { id: PREVIEW, title: offer.summary, arguments: [offer] } }))
      return { actions, dispose: () => undefined }
    },
  })
  editor.addEditorAction({
    id: 'whyform.impact',
    label: 'What If This Changes?',
    contextMenuGroupId: 'navigation',
    contextMenuOrder: 3,
    async run(view) {
      const [model, position] = [view.getModel(), view.getPosition()]
      await sendDrafts()
      const address = model && position && (await ask('addressAt', toLocation(model, position)))
      if (address) showImpact(address)
    },
  })
}
