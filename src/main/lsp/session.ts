import {
  ConnectionError,
  LSPErrorCodes,
  MessageType,
  ResponseError,
  ShowMessageNotification,
  type CancellationToken,
  type ClientCapabilities,
  type Connection,
  type Position,
  type TextDocumentIdentifier,
} from 'vscode-languageserver'
import type { Location } from '../../core/base/range'
import type { Params, RequestName, Result } from '../../shared/api'
import type { LspFeature, LspSettings } from '../../shared/lsp'
import { problemOf } from '../problem'
import type { Store } from '../store/store'
import { Buffers } from './buffers'
import { Consent } from './consent'
import { Layouts } from './layouts'
import type { Places } from './places'
import { Planning } from './planning'
import { Reporter } from './reporter'
import { RootPool } from './root-pool'
import { ServedRoot } from './served-root'

/** One request about one document. */
export interface Question {
  root: ServedRoot
  filename: string
  places: Places
  signal: AbortSignal
  at: (position: Position) => Location
  ask: <Name extends RequestName>(name: Name, params: Params<Name>) => Promise<Result<Name>>
}

function sentenceOf(error: unknown): string {
  const { title, advice } = problemOf(error)
  return `${title.replace(/\.$/, '')}. ${advice}`.trim()
}

/** All that lasts for as long as one editor is connected. */
export class Session {
  readonly buffers = new Buffers()
  readonly layouts = new Layouts()
  readonly consent: Consent
  readonly planning: Planning
  readonly pool: RootPool
  readonly reporter: Reporter
  client: ClientCapabilities = {}
  settings: LspSettings = {}
  /** The document that a command without arguments is about. */
  lastUri: string | undefined

  /** `scratch` is a private directory. */
  constructor(
    readonly connection: Connection,
    readonly scratch: string,
    userStore: Store,
    isRestricted: boolean,
  ) {
    this.consent = new Consent(connection, userStore, isRestricted)
    this.planning = new Planning(this)
    this.reporter = new Reporter(this)
    this.pool = new RootPool(this.layouts, {
      open: (place) => {
        const root = new ServedRoot(place, this.buffers, scratch, userStore)
        this.reporter.follow(root)
        return { root, ready: root.opened.then(() => this.planning.configure(root)) }
      },
      close: (root) => {
        this.reporter.forget(root)
        return root.close()
      },
    })
  }

  isOn(feature: LspFeature): boolean {
    return this.settings.features?.[feature] !== false
  }

  /** A handler for one of the protocol's requests. */
  serve<Sent extends { textDocument: TextDocumentIdentifier }, Value>(
    feature: LspFeature,
    work: (question: Question, params: Sent) => Promise<Value>,
  ): (params: Sent, token: CancellationToken) => Promise<Value | null> {
    return async (params, token) => {
      // Editors ask for these in the background, for documents that are not in front.
      if (!['inlayHints', 'codeLens', 'symbols'].includes(feature)) this.lastUri = params.textDocument.uri
      return this.isOn(feature) ? this.answer(params.textDocument.uri, token, (question) => work(question, params)) : null
    }
  }

  async answer<Value>(uri: string, token: CancellationToken, work: (question: Question) => Promise<Value>): Promise<Value | null> {
    const cancellation = new AbortController()
    const { signal } = cancellation
    const listening = token.onCancellationRequested(() => cancellation.abort())
    if (token.isCancellationRequested) cancellation.abort()
    try {
      signal.throwIfAborted()
      return await this.pool.use(uri, (root, filename) => {
        const places = root.places()
        const at = (position: Position): Location => ({ filename, ...places.text(filename).toCore(position) })
        return work({ root, filename, places, signal, at, ask: (name, params) => root.ask(name, params, signal) })
      })
    } catch (error) {
      const isCancelled = signal.aborted || problemOf(error).code === 'cancelled'
      throw new ResponseError(isCancelled ? LSPErrorCodes.RequestCancelled : LSPErrorCodes.RequestFailed, sentenceOf(error))
    } finally {
      listening.dispose()
    }
  }

  /** Work that outlasts the editor has nobody to tell, and must not fail for that while Terraform is being stopped. */
  notify(method: string, params: object): void {
    Promise.resolve()
      .then(() => this.connection.sendNotification(method, params))
      .catch(this.log)
  }

  /** A notification, as the library's own `show…Message` waits for an answer. */
  tell(message: string, type: MessageType = MessageType.Info): void {
    this.notify(ShowMessageNotification.method, { type, message })
  }

  readonly warn = (error: unknown): void => {
    if (problemOf(error).code !== 'cancelled') this.tell(sentenceOf(error), MessageType.Warning)
  }

  readonly log = (error: unknown): void => {
    if (problemOf(error).code !== 'cancelled' && !(error instanceof ConnectionError)) console.error(sentenceOf(error))
  }
}
