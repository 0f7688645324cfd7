import { SymbolKind, type DocumentSymbol } from 'vscode-languageserver'
import type { OutlineSymbol } from '../../core/results/outline'
import type { Places } from './places'
import type { Session } from './session'

const KINDS: Record<OutlineSymbol['kind'], SymbolKind> = {
  resource: SymbolKind.Class,
  data: SymbolKind.Interface,
  module: SymbolKind.Module,
  variable: SymbolKind.Variable,
  output: SymbolKind.Field,
  local: SymbolKind.Constant,
  provider: SymbolKind.Package,
  block: SymbolKind.Struct,
  argument: SymbolKind.Property,
}

function symbolOf({ name, kind, range, selection, children }: OutlineSymbol, places: Places): DocumentSymbol {
  return {
    name,
    kind: KINDS[kind],
    range: places.range(range),
    selectionRange: places.range(selection),
    children: children.map((child) => symbolOf(child, places)),
  }
}

export function serveSymbols(session: Session): void {
  session.connection.onDocumentSymbol(
    session.serve('symbols', async ({ ask, places, filename }) =>
      (await ask('outline', { filename })).map((each) => symbolOf(each, places)),
    ),
  )
}
