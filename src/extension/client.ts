import { workspace, type ExtensionContext } from 'vscode'
import { LanguageClient, type Executable } from 'vscode-languageclient/node'
import { SETTINGS_SECTION } from '../shared/lsp'
import { SERVED_DOCUMENTS } from './documents'
import { WHYFORM_ENTRY, whyformEnvironment } from './whyform'

export function createClient(context: ExtensionContext): LanguageClient {
  // Getters, so that a restart sees the trust and the settings of its own moment.
  const server: Executable = {
    command: process.execPath,
    get args() {
      return [context.asAbsolutePath(WHYFORM_ENTRY), 'lsp', '--stdio']
    },
    get options() {
      return { env: whyformEnvironment() }
    },
  }
  return new LanguageClient(SETTINGS_SECTION, 'Whyform', server, {
    documentSelector: SERVED_DOCUMENTS,
    initializationOptions: () => workspace.getConfiguration().get(SETTINGS_SECTION),
    synchronize: { configurationSection: SETTINGS_SECTION },
  })
}
