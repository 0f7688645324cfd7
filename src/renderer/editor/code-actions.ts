import { editor, languages, type IDisposable } from 'monaco-editor/editor'
import { uniqueBy } from '../../core/base/collections'
import type { FixOffer } from '../../core/results/fix'
import { ask } from '../backend'
import { previewFix } from '../fixes/actions'
import type { OpenRoot } from '../state/root'
import { attempt } from '../state/shell'
import { unlessWithdrawn } from './cancellation'
import { pathOf, toLocation } from './models'

const PREVIEW = 'whyform.previewFix'

async function showImpactAtCursor({ folder, graph, signal }: OpenRoot, view: editor.ICodeEditor): Promise<void> {
  const [model, position] = [view.getModel(), view.getPosition()]
  await folder.documents.sendDrafts()
  const address = model && position && (await ask('subjectAt', toLocation(model, position), signal))
  if (address) graph.showImpact(address)
}

/** Quick fixes, and "What if this changes?" in the context menu. */
export function registerCodeActions(root: OpenRoot, view: editor.IStandaloneCodeEditor): IDisposable[] {
  return [
    editor.registerCommand(PREVIEW, (_accessor, offer: FixOffer) => attempt(previewFix(root, offer))),
    languages.registerCodeActionProvider('hcl', {
      async provideCodeActions(model, { startLineNumber, endLineNumber }, _context, token) {
        const fromSource = await unlessWithdrawn(root.signal, token, (signal) => ask('fixes', {}, signal))
        if (!fromSource) return undefined
        const offers = uniqueBy([...fromSource, ...(root.plan.store.getState()?.fixes ?? [])], ({ id }) => id)
        const isHere = (offer: FixOffer): boolean => {
          const range = offer.range && root.positions.of(offer.range)
          return range?.filename === pathOf(model.uri) && range.start.line <= endLineNumber && range.end.line >= startLineNumber
        }
        const actions = offers
          .filter(isHere)
          .map((offer) => ({ title: offer.summary, kind: 'quickfix', command: { id: PREVIEW, title: offer.summary, arguments: [offer] } }))
        return { actions, dispose: () => undefined }
      },
    }),
    view.addAction({
      id: 'whyform.impact',
      label: 'What If This Changes?',
      contextMenuGroupId: 'navigation',
      contextMenuOrder: 3,
      run: () => attempt(showImpactAtCursor(root, view)),
    }),
  ]
}
