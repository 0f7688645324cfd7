import { KeyCode, languages, type editor, type IDisposable } from 'monaco-editor/editor'
import { COMPLETION_TRIGGERS, SIGNATURE_TRIGGERS, type Completion, type CompletionKind } from '../../core/results/completion'
import type { OpenRoot } from '../state/root'
import { askAt } from './ask-at'
import { DOCUMENTS, toEditorRange } from './models'

const { CompletionItemKind: Icon } = languages
const ICONS: Record<CompletionKind, languages.CompletionItemKind> = {
  block: Icon.Struct,
  type: Icon.Class,
  argument: Icon.Property,
  reference: Icon.Variable,
  attribute: Icon.Field,
  function: Icon.Function,
  keyword: Icon.Keyword,
  value: Icon.Value,
  file: Icon.File,
  folder: Icon.Folder,
}
const PICKING_KEYS = new Set([KeyCode.UpArrow, KeyCode.DownArrow, KeyCode.PageUp, KeyCode.PageDown])

function commandAfter({ continues, kind }: Completion): languages.Command | undefined {
  if (continues) return { id: 'editor.action.triggerSuggest', title: '' }
  return kind === 'function' ? { id: 'editor.action.triggerParameterHints', title: '' } : undefined
}

export function registerCompletion(root: OpenRoot, view: editor.IStandaloneCodeEditor): IDisposable[] {
  let untilEdited: IDisposable | undefined

  /** Only until the next edit, so that a list which was made for earlier text never takes the key. */
  function letEnterAccept(model: editor.ITextModel | null): void {
    untilEdited?.dispose()
    untilEdited = model?.onDidChangeContent(() => letEnterAccept(null))
    view.updateOptions({ acceptSuggestionOnEnter: model ? 'on' : 'off' })
  }

  return [
    { dispose: () => untilEdited?.dispose() },
    view.onKeyDown(({ keyCode, ctrlKey }) => {
      if (PICKING_KEYS.has(keyCode) || (ctrlKey && keyCode === KeyCode.Space)) letEnterAccept(view.getModel())
    }),
    languages.registerCompletionItemProvider(DOCUMENTS, {
      triggerCharacters: COMPLETION_TRIGGERS,
      async provideCompletionItems(model, position, _context, token) {
        const version = model.getVersionId()
        const answer = await askAt(root, 'completions', model, position, token)
        if (!answer || model.isDisposed()) return undefined
        if (!answer.finished && model.getVersionId() === version) letEnterAccept(model)
        const suggestions = answer.items.map((item, index): languages.CompletionItem => ({
          label: { label: item.label, description: item.detail },
          kind: ICONS[item.kind],
          documentation: item.description,
          insertText: item.snippet ?? item.text,
          insertTextRules: item.snippet ? languages.CompletionItemInsertTextRule.InsertAsSnippet : undefined,
          filterText: item.filter,
          sortText: String(index).padStart(4, '0'),
          preselect: index === 0,
          tags: item.deprecated ? [languages.CompletionItemTag.Deprecated] : [],
          range: toEditorRange(model, item.range ?? answer.range),
          command: commandAfter(item),
        }))
        return { suggestions, incomplete: true }
      },
    }),
    languages.registerSignatureHelpProvider(DOCUMENTS, {
      signatureHelpTriggerCharacters: SIGNATURE_TRIGGERS,
      async provideSignatureHelp(model, position, token) {
        const signature = await askAt(root, 'signature', model, position, token)
        if (!signature) return undefined
        const { label, description, parameters, active } = signature
        const signatures = [{ label, documentation: description, parameters: parameters.map((offsets) => ({ label: offsets })) }]
        return { value: { signatures, activeSignature: 0, activeParameter: active }, dispose: () => undefined }
      },
    }),
  ]
}
