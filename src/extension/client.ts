import { workspace } from 'vscode'
import { LanguageClient, RevealOutputChannelOn, type StaticFeature } from 'vscode-languageclient/node'
import { SETTINGS_SECTION } from '../shared/lsp'
import { CONFIGURATION, DATA_FILES } from './documents'
import { whyformEnvironment } from './whyform'

/** Data files get only these, so that Whyform does not compete to format, outline or complete every YAML and JSON file. */
function followingDataFiles(client: LanguageClient): StaticFeature {
  const features = [
    client.getFeature('textDocument/didOpen'),
    client.getFeature('textDocument/didChange'),
    client.getFeature('textDocument/didSave'),
    client.getFeature('textDocument/didClose'),
    client.getFeature('textDocument/hover'),
    client.getFeature('textDocument/inlayHint'),
  ]
  return {
    initialize: (capabilities) => features.forEach((feature) => feature.initialize(capabilities, DATA_FILES)),
    getState: () => ({ kind: 'static' }),
    fillClientCapabilities() {},
    clear() {},
  }
}

export function createClient(entry: string): LanguageClient {
  const args = [entry, 'lsp', '--stdio', ...(workspace.isTrusted ? [] : ['--restricted'])]
  const client = new LanguageClient(
    SETTINGS_SECTION,
    'Whyform',
    { command: process.execPath, args, options: { env: whyformEnvironment() } },
    {
      documentSelector: CONFIGURATION,
      initializationOptions: () => workspace.getConfiguration().get(SETTINGS_SECTION),
      synchronize: { configurationSection: SETTINGS_SECTION },
      // A failed command is shown with its own words, and not a second time as "Request failed".
      revealOutputChannelOn: RevealOutputChannelOn.Never,
    },
  )
  client.registerFeature(followingDataFiles(client))
  return client
}
