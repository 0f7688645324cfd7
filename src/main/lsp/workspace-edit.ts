import type { ClientCapabilities, CreateFile, TextDocumentEdit, TextEdit, WorkspaceEdit } from 'vscode-languageserver'
import { TextDocument } from 'vscode-languageserver-textdocument'
import { UserError } from '../../core/base/errors'
import { plainText, smallestChanges } from '../../core/language/formatting'
import type { FileEdit } from '../../core/results/fix'
import type { Places } from './places'

function textEditsOf(current: string, after: string): TextEdit[] {
  const document = TextDocument.create('', '', 0, current)
  return smallestChanges(current, plainText(after)).changes.map(({ start, end, text }) => ({
    range: { start: document.positionAt(start), end: document.positionAt(end) },
    newText: text,
  }))
}

export function workspaceEditOf(files: FileEdit[], places: Places, client: ClientCapabilities): WorkspaceEdit {
  const { documentChanges, resourceOperations = [] } = client.workspace?.workspaceEdit ?? {}
  const changes = files.map(({ path, before, after, isNew }) => {
    const { content } = places.text(path)
    if (plainText(content) !== plainText(before)) throw new UserError(`${path} changed meanwhile, so nothing was edited.`, 'Try again.')
    if (isNew && !(documentChanges && resourceOperations.includes('create')))
      throw new UserError(`This editor cannot create ${path}.`, 'Use the workbench for this change.')
    return { uri: places.uri(path), version: places.buffer(path)?.version ?? null, edits: textEditsOf(content, after), isNew }
  })
  if (!documentChanges) return { changes: Object.fromEntries(changes.map(({ uri, edits }) => [uri, edits])) }
  return {
    documentChanges: changes.flatMap(({ uri, version, edits, isNew }): (CreateFile | TextDocumentEdit)[] => [
      ...(isNew ? [{ kind: 'create' as const, uri }] : []),
      { textDocument: { uri, version }, edits },
    ]),
  }
}
