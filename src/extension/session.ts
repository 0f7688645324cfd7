import type { TextDocument, Uri } from 'vscode'
import type { LanguageClient } from 'vscode-languageclient/node'
import { CAUSES_REQUEST, CHANGED_NOTIFICATION, type CausesParams, type CauseTree } from '../shared/lsp'
import type { CausesView } from './causes-view'
import { createClient } from './client'
import { isConfiguration } from './documents'

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error))

/** Keeps the server and the causes in step with the editor. A window with no Terraform in it starts no server. */
export class Session {
  /** The last configuration file in front. It names the current root, also while a report or a YAML file is read. */
  private document: Uri | undefined
  private client: LanguageClient | undefined
  private latestRefresh = 0

  constructor(
    private readonly entry: string,
    private readonly view: CausesView,
  ) {}

  follow(document: TextDocument | undefined): void {
    if (!document || !isConfiguration(document)) return
    this.document = document.uri
    void this.refresh()
  }

  /** Gives the URI that chooses the current root, once the server runs. */
  async currentDocument(): Promise<string> {
    const { document } = this
    if (!document) throw new Error('Open a Terraform or OpenTofu file first, to choose its root module.')
    return (await this.running()).code2ProtocolConverter.asUri(document)
  }

  async currentRoot(): Promise<string> {
    const tree = await this.causes()
    if (!tree) throw new Error('Open a saved file of a Terraform or OpenTofu module first.')
    return tree.root
  }

  async restart(): Promise<void> {
    await this.stop()
    await this.refresh()
  }

  async stop(): Promise<void> {
    const { client } = this
    // A client can be stopped only once it has started. One that failed to has said so already.
    await client
      ?.start()
      .then(() => client.dispose())
      .catch(() => undefined)
    if (this.client === client) this.client = undefined
  }

  private async running(): Promise<LanguageClient> {
    if (!this.client) {
      this.client = createClient(this.entry)
      this.client.onNotification(CHANGED_NOTIFICATION, () => void this.refresh())
    }
    const { client } = this
    await client.start()
    return client
  }

  private async causes(): Promise<CauseTree | null> {
    const params: CausesParams = { uri: await this.currentDocument() }
    return (await this.running()).sendRequest(CAUSES_REQUEST, params)
  }

  private async refresh(): Promise<void> {
    if (!this.document) return
    const refresh = ++this.latestRefresh
    try {
      const tree = await this.causes()
      if (refresh === this.latestRefresh) this.view.show(tree)
    } catch (error) {
      if (refresh === this.latestRefresh) this.view.showFailure(`The causes could not be listed. ${messageOf(error)}`)
    }
  }
}
