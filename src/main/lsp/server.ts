import { fileURLToPath } from 'node:url'
import { TextDocumentSyncKind, type InitializeParams, type ServerCapabilities } from 'vscode-languageserver'
import { version } from '../../../package.json'
import { COMPLETION_TRIGGERS, SIGNATURE_TRIGGERS } from '../../core/results/completion'
import { LSP_COMMANDS, type LspFeature } from '../../shared/lsp'
import { serveAnnotations } from './annotations'
import { fileOf } from './buffers'
import { CODE_ACTION_KINDS, serveCodeActions } from './code-actions'
import { serveCommands } from './commands'
import { serveCompletion } from './completion'
import { serveNavigation } from './navigation'
import { serveRename } from './rename'
import type { Session } from './session'
import { parseSettings } from './settings'
import { serveSymbols } from './symbols'

const CAPABILITIES: Record<LspFeature, ServerCapabilities> = {
  diagnostics: {},
  hover: { hoverProvider: true },
  inlayHints: { inlayHintProvider: true },
  completion: { completionProvider: { triggerCharacters: COMPLETION_TRIGGERS } },
  signatureHelp: { signatureHelpProvider: { triggerCharacters: SIGNATURE_TRIGGERS } },
  definition: { definitionProvider: true },
  references: { referencesProvider: true },
  rename: { renameProvider: { prepareProvider: true } },
  codeActions: { codeActionProvider: { codeActionKinds: CODE_ACTION_KINDS } },
  symbols: { documentSymbolProvider: { label: 'Whyform' } },
  codeLens: { codeLensProvider: {} },
}

function adoptSettings(session: Session, sent: unknown): void {
  try {
    session.settings = parseSettings(sent) ?? session.settings
  } catch (error) {
    session.warn(error)
  }
}

/** A feature that is off at the start is not announced, since some editors ask only the first server that has it. */
function initialize(session: Session, { capabilities, initializationOptions, workspaceFolders }: InitializeParams): ServerCapabilities {
  session.client = capabilities
  const folders = (workspaceFolders ?? []).flatMap(({ uri }) => (uri.startsWith('file:') ? fileURLToPath(uri) : []))
  // Outside Git, a terminal editor names no folder, but starts the server in its own.
  session.layouts.workspaceFolders = [...folders, process.cwd()]
  adoptSettings(session, initializationOptions)
  const offered = Object.entries(CAPABILITIES).flatMap(([feature, own]) => (session.isOn(feature as LspFeature) ? Object.entries(own) : []))
  return {
    ...Object.fromEntries(offered),
    textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
    executeCommandProvider: { commands: Object.values(LSP_COMMANDS) },
  }
}

function followDocuments(session: Session): void {
  const { buffers, pool, layouts, planning, reporter, log, warn } = session
  const open = (uri: string): void => void pool.use(uri, async (root) => reporter.refresh(root)).catch(warn)
  const syncAll = (): void => pool.roots.forEach((root) => void root.sync().catch(log))

  buffers.documents.onDidOpen(() => layouts.forget())
  buffers.documents.onDidChangeContent(({ document: { uri } }) => {
    session.lastUri = uri
    open(uri)
    syncAll()
  })
  buffers.documents.onDidSave(({ document: { uri } }) => {
    const file = fileOf(uri)
    if (!file) return
    layouts.forget()
    for (const root of pool.roots) {
      root.saved(file)
      planning.useConfiguredPlan(root).catch(warn)
    }
    open(uri)
  })
  buffers.documents.onDidClose(syncAll)
  buffers.documents.listen(session.connection)
}

export function serveEditor(session: Session): void {
  const { connection, pool, planning, reporter } = session
  connection.onInitialize((params) => ({ capabilities: initialize(session, params), serverInfo: { name: 'whyform', version } }))
  connection.onDidChangeConfiguration(({ settings }) => {
    adoptSettings(session, settings)
    for (const root of pool.roots)
      root.opened
        .then(() => planning.configure(root))
        .then(() => reporter.refresh(root))
        .catch(session.log)
  })
  connection.onShutdown(() => pool.close())
  followDocuments(session)
  for (const serve of [serveNavigation, serveCompletion, serveAnnotations, serveRename, serveCodeActions, serveSymbols, serveCommands])
    serve(session)
  connection.listen()
}
