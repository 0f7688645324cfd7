import { editor, languages, Range as EditorRange, type IDisposable, type IRange } from 'monaco-editor/editor'
import type { Range } from '../../core/base/range'
import type { Reshaping, ReshapingOffer } from '../../core/results/refactoring'
import { ask } from '../backend'
import type { OpenRoot } from '../state/root'
import { askText, attempt } from '../state/shell'
import { unlessWithdrawn } from './cancellation'
import { toLocation } from './models'

const PREVIEW = 'whyform.previewReshaping'

const KINDS: Record<Reshaping['kind'], { label: string; kind: string }> = {
  'for-each': { label: 'Convert count to for_each', kind: 'refactor.rewrite' },
  'into-module': { label: 'Move blocks into a new module…', kind: 'refactor.extract' },
}

function rangeIn(model: editor.ITextModel, range: IRange): Range {
  const { filename, ...start } = toLocation(model, EditorRange.getStartPosition(range))
  const { line, column } = toLocation(model, EditorRange.getEndPosition(range))
  return { filename, start, end: { line, column } }
}

async function offersIn({ folder }: OpenRoot, range: Range, signal: AbortSignal): Promise<ReshapingOffer[]> {
  await folder.documents.sendDrafts()
  return ask('refactorings', { range }, signal)
}

async function preview({ refactoring, signal }: OpenRoot, { kind, range, name }: Reshaping): Promise<void> {
  const edits =
    name === undefined
      ? await ask('refactor', { kind, range }, signal)
      : await askText({
          title: 'Move into a new module',
          detail: 'Its name, for the call and for a folder in modules/.',
          label: 'Module name',
          initial: name,
          action: 'Preview',
          submit: (chosen) => ask('refactor', { kind, range, name: chosen }, signal),
        })
  if (edits) await refactoring.open(edits)
}

/** Where nothing is on offer, the request's refusal says why. */
async function previewSelection(root: OpenRoot, view: editor.ICodeEditor, kind: Reshaping['kind']): Promise<void> {
  const [model, selection] = [view.getModel(), view.getSelection()]
  if (!model || !selection) return
  const range = rangeIn(model, selection)
  const offers = await offersIn(root, range, root.signal)
  await preview(root, offers.find((offer) => offer.kind === kind) ?? { kind, range })
}

/** Refactorings of the selected blocks, as code actions and in the palette. */
export function registerReshaping(root: OpenRoot, view: editor.IStandaloneCodeEditor): IDisposable[] {
  return [
    editor.registerCommand(PREVIEW, (_accessor, offer: ReshapingOffer) => attempt(preview(root, offer))),
    languages.registerCodeActionProvider(
      'hcl',
      {
        async provideCodeActions(model, range, { trigger }, token) {
          // Nearly every block can be moved, so a light bulb for that would always be on.
          if (trigger !== languages.CodeActionTriggerType.Invoke && range.isEmpty()) return undefined
          const offers = await unlessWithdrawn(root.signal, token, (signal) => offersIn(root, rangeIn(model, range), signal))
          const actions = (offers ?? []).map((offer) => ({
            title: offer.title,
            kind: KINDS[offer.kind].kind,
            command: { id: PREVIEW, title: offer.title, arguments: [offer] },
          }))
          return { actions, dispose: () => undefined }
        },
      },
      { providedCodeActionKinds: Object.values(KINDS).map(({ kind }) => kind) },
    ),
    ...(['for-each', 'into-module'] as const).map((kind) =>
      view.addAction({
        id: `whyform.${kind}`,
        label: KINDS[kind].label,
        precondition: '!editorReadonly',
        run: () => attempt(previewSelection(root, view, kind)),
      }),
    ),
  ]
}
