import { languages, type editor, type IDisposable } from 'monaco-editor/editor'
import type { OutlineSymbol, SymbolKind } from '../../core/results/outline'
import { ask } from '../backend'
import type { OpenRoot } from '../state/root'
import { unlessWithdrawn } from './cancellation'
import { pathOf, toEditorRange } from './models'

const KINDS: Record<SymbolKind, languages.SymbolKind> = {
  resource: languages.SymbolKind.Class,
  data: languages.SymbolKind.Interface,
  module: languages.SymbolKind.Module,
  variable: languages.SymbolKind.Variable,
  output: languages.SymbolKind.Property,
  local: languages.SymbolKind.Constant,
  provider: languages.SymbolKind.Package,
  block: languages.SymbolKind.Struct,
  argument: languages.SymbolKind.Field,
}

function toSymbol(model: editor.ITextModel, { name, kind, range, selection, children }: OutlineSymbol): languages.DocumentSymbol {
  return {
    name,
    detail: '',
    kind: KINDS[kind],
    tags: [],
    range: toEditorRange(model, range),
    selectionRange: toEditorRange(model, selection),
    children: children.map((child) => toSymbol(model, child)),
  }
}

export function registerSymbols({ folder: { documents }, signal: lifetime }: OpenRoot): IDisposable[] {
  return [
    languages.registerDocumentSymbolProvider('hcl', {
      provideDocumentSymbols: (model, token) =>
        unlessWithdrawn(lifetime, token, async (signal) => {
          await documents.sendDrafts()
          return (await ask('outline', { filename: pathOf(model.uri) }, signal)).map((symbol) => toSymbol(model, symbol))
        }),
    }),
  ]
}
