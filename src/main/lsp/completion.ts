import { CompletionItemKind, CompletionItemTag, InsertTextFormat, InsertTextMode, type CompletionItem } from 'vscode-languageserver'
import type { Completion, CompletionKind, Completions } from '../../core/results/completion'
import type { Session } from './session'

const KINDS: Record<CompletionKind, CompletionItemKind> = {
  block: CompletionItemKind.Struct,
  type: CompletionItemKind.Class,
  argument: CompletionItemKind.Property,
  reference: CompletionItemKind.Variable,
  attribute: CompletionItemKind.Field,
  function: CompletionItemKind.Function,
  keyword: CompletionItemKind.Keyword,
  value: CompletionItemKind.Value,
  file: CompletionItemKind.File,
  folder: CompletionItemKind.Folder,
}

/** Another editor's Enter takes the first item whatever the server says, so finished text is its own first item. */
function guarded({ items, word, finished }: Completions): Completion[] {
  const isSafe = !finished || word === '' || (items[0]?.text === word && items[0].snippet === undefined)
  return isSafe ? items : [{ label: word, kind: 'value', detail: 'as typed', text: word }, ...items]
}

export function serveCompletion(session: Session): void {
  session.connection.onCompletion(
    session.serve('completion', async ({ ask, at, places }, { position }) => {
      const found = await ask('completions', at(position))
      if (!found) return null
      const takesSnippets = session.client.textDocument?.completion?.completionItem?.snippetSupport === true
      const items = guarded(found).map((item, index): CompletionItem => {
        const snippet = takesSnippets ? item.snippet : undefined
        return {
          label: item.label,
          kind: KINDS[item.kind],
          detail: item.detail,
          documentation: item.description,
          tags: item.deprecated ? [CompletionItemTag.Deprecated] : undefined,
          filterText: item.filter,
          sortText: String(index).padStart(5, '0'),
          textEdit: { range: places.range(item.range ?? found.range), newText: snippet ?? item.text },
          insertTextFormat: snippet === undefined ? InsertTextFormat.PlainText : InsertTextFormat.Snippet,
          insertTextMode: InsertTextMode.adjustIndentation,
        }
      })
      return { isIncomplete: true, items }
    }),
  )
  session.connection.onSignatureHelp(
    session.serve('signatureHelp', async ({ ask, at }, { position }) => {
      const found = await ask('signature', at(position))
      if (!found) return null
      const { label, description, parameters, active } = found
      const takesOffsets = session.client.textDocument?.signatureHelp?.signatureInformation?.parameterInformation?.labelOffsetSupport
      const named = parameters.map((span) => ({ label: takesOffsets ? span : label.slice(...span) }))
      return { signatures: [{ label, documentation: description, parameters: named }], activeSignature: 0, activeParameter: active }
    }),
  )
}
