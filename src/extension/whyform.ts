import { workspace } from 'vscode'
import { SETTINGS_SECTION } from '../shared/lsp'

/** The bundled command line, relative to the extension. It runs on the editor's own Node. */
export const WHYFORM_ENTRY = 'server/bin/whyform.js'

export const TERRAFORM_SETTING = `${SETTINGS_SECTION}.terraformPath`

export function whyformEnvironment(): NodeJS.ProcessEnv {
  const terraform = workspace.getConfiguration().get<string>(TERRAFORM_SETTING)
  return { ...process.env, ELECTRON_RUN_AS_NODE: '1', ...(terraform ? { WHYFORM_TERRAFORM: terraform } : {}) }
}
