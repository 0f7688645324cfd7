import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import path from 'node:path'
import { pathToFileURL } from 'node:url'
import { onTestFinished } from 'vitest'
import { TextDocument } from 'vscode-languageserver-textdocument'
import { createMessageConnection, type Diagnostic, type InitializeResult, type WorkspaceEdit } from 'vscode-languageserver/node'
import type { CauseTree } from '../../src/shared/lsp'
import { scratchFolder } from './terraform'

const CAPABILITIES = {
  workspace: { applyEdit: true, workspaceEdit: { documentChanges: true, resourceOperations: ['create'] } },
  window: { showDocument: { support: true } },
  textDocument: { completion: { completionItem: { snippetSupport: true } } },
}

/** The built server, and as much of an editor as it needs. `answer` is the button that the user picks in every question. */
export async function startEditor(
  folder: string,
  { settings = {}, env = {}, answer = '', home = scratchFolder(), flags = [] as string[] } = {},
) {
  const child = spawn(process.execPath, [path.resolve('bin/whyform.js'), 'lsp', '--stdio', ...flags], {
    env: { ...process.env, WHYFORM_HOME: home, ...env },
    stdio: ['pipe', 'pipe', 'inherit'],
  })
  const exited = once(child, 'exit')
  const connection = createMessageConnection(child.stdout, child.stdin)
  const leave = async () => (child.stdin.end(), (await exited)[0] as number)
  onTestFinished(async () => {
    await leave()
  })

  const documents = new Map<string, TextDocument>()
  const diagnostics = new Map<string, Diagnostic[]>()
  const told = { messages: [] as string[], questions: [] as string[], documents: [] as string[] }
  const uriOf = (name: string) => pathToFileURL(path.join(folder, name)).href
  const textOf = (uri: string) => documents.get(uri)?.getText() ?? readFileSync(new URL(uri), 'utf8')

  function write(uri: string, text: string) {
    const version = (documents.get(uri)?.version ?? 0) + 1
    documents.set(uri, TextDocument.create(uri, 'terraform', version, text))
    return version === 1
      ? connection.sendNotification('textDocument/didOpen', { textDocument: { uri, languageId: 'terraform', version, text } })
      : connection.sendNotification('textDocument/didChange', { textDocument: { uri, version }, contentChanges: [{ text }] })
  }

  async function applyEdit({ documentChanges = [] }: WorkspaceEdit) {
    for (const change of documentChanges) {
      if ('kind' in change) {
        if (change.kind === 'create') await write(change.uri, '')
        continue
      }
      const { uri } = change.textDocument
      const edits = change.edits.filter((edit) => 'newText' in edit)
      await write(uri, TextDocument.applyEdits(TextDocument.create(uri, '', 0, textOf(uri)), edits))
    }
  }

  connection.onNotification('textDocument/publishDiagnostics', (sent) => void diagnostics.set(sent.uri, sent.diagnostics))
  connection.onNotification('window/showMessage', ({ message }) => void told.messages.push(message))
  connection.onRequest('window/showMessageRequest', ({ message }) => (told.questions.push(message), answer ? { title: answer } : null))
  connection.onRequest('window/showDocument', ({ uri }) => ({ success: told.documents.push(textOf(uri)) > 0 }))
  connection.onRequest('workspace/applyEdit', ({ edit }) => applyEdit(edit).then(() => ({ applied: true })))
  connection.listen()
  const workspaceFolders = [{ uri: pathToFileURL(folder).href, name: 'infra' }]
  const { capabilities } = await connection.sendRequest<InitializeResult>('initialize', {
    processId: null,
    capabilities: CAPABILITIES,
    initializationOptions: settings,
    workspaceFolders,
  })
  await connection.sendNotification('initialized', {})

  const ask = <Answer>(method: string, name: string, params: object = {}) =>
    connection.sendRequest<Answer>(`textDocument/${method}`, { textDocument: { uri: uriOf(name) }, ...params })
  /** The place of the `|` in a piece of the file. */
  function positionOf(name: string, marked: string) {
    const text = textOf(uriOf(name))
    const start = text.indexOf(marked.replace('|', ''))
    if (start < 0) throw new Error(`${name} does not hold ${marked}`)
    return TextDocument.create('', '', 0, text).positionAt(start + marked.indexOf('|'))
  }

  return {
    connection,
    capabilities,
    told,
    leave,
    uriOf,
    ask,
    applyEdit,
    positionOf,
    text: (name: string) => textOf(uriOf(name)),
    type: (name: string, text = textOf(uriOf(name))) => write(uriOf(name), text),
    diagnostics: (name: string) => diagnostics.get(uriOf(name)) ?? [],
    askAt: (method: string, name: string, marked: string, params: object = {}) =>
      ask(method, name, { position: positionOf(name, marked), ...params }),
    run: (command: string, ...given: unknown[]) => connection.sendRequest('workspace/executeCommand', { command, arguments: given }),
    causes: (name: string) => connection.sendRequest<CauseTree>('whyform/causes', { uri: uriOf(name) }),
  }
}
