import type { TextDocument, Uri } from 'vscode'
import type { LanguageClient } from 'vscode-languageclient/node'
import { CAUSES_REQUEST, CHANGED_NOTIFICATION, type CausesParams, type CauseTree } from '../shared/lsp'
import type { CausesView } from './causes-view'
import { isConfiguration } from './documents'

/** Keeps the server and the causes in step with the editor. A window with no Terraform in it starts no server. */
export class Session {
  /** The last configuration file in front. It names the current root, also while a report or a YAML file is read. */
  private document: Uri | undefined
  private latestRefresh = 0

  constructor(
    private readonly client: LanguageClient,
    private readonly view: CausesView,
  ) {
    client.onNotification(CHANGED_NOTIFICATION, () => void this.refresh())
  }

  follow(document: TextDocument | undefined): void {
    if (!document || !isConfiguration(document)) return
    this.document = document.uri
    void this.refresh()
  }

  /** Gives the URI that chooses the current root, once the server runs. */
  async currentDocument(): Promise<string> {
    if (!this.document) throw new Error('Open a Terraform or OpenTofu file first, to choose its root module.')
    await this.client.start()
    return this.client.code2ProtocolConverter.asUri(this.document)
  }

  async currentRoot(): Promise<string> {
    const tree = await this.causes()
    if (!tree) throw new Error('No root module uses this file.')
    return tree.root
  }

  async restart(): Promise<void> {
    await this.stop()
    await this.refresh()
  }

  async stop(): Promise<void> {
    if (this.client.isRunning()) await this.client.stop()
  }

  private async causes(): Promise<CauseTree | null> {
    const params: CausesParams = { uri: await this.currentDocument() }
    return this.client.sendRequest(CAUSES_REQUEST, params)
  }

  private async refresh(): Promise<void> {
    if (!this.document) return
    const refresh = ++this.latestRefresh
    const tree = await this.causes().catch((error: unknown) => {
      this.client.error('The causes could not be listed.', error, false)
      return null
    })
    if (refresh === this.latestRefresh) this.view.show(tree)
  }
}
