import type { Flavour } from '../../core/base/version'
import type { VariableInput } from '../../core/config/options'
import type { RootSettings } from '../../shared/api'
import { withEnvironment } from '../files/environment'
import type { RootId } from '../store/runs'
import { accountOf } from './account'
import type { Project } from './snapshot'

export const DEFAULT_SETTINGS: RootSettings = { binary: 'auto', workspace: null, varFiles: [], refresh: true, planOnSave: true }

/** Tells the analysis what Terraform will be given, so that both read the same values. */
export function projectOf({ folder, root }: RootId, settings: RootSettings, flavour: Flavour, env: NodeJS.ProcessEnv): Project {
  const inputs = settings.varFiles.map((file): VariableInput => ({ kind: 'file', path: file }))
  return {
    folder,
    options: withEnvironment(folder, { root, flavour, workspace: settings.workspace ?? undefined, inputs }, env),
    planSettings: JSON.stringify([settings.refresh, env.TF_CLI_ARGS, env.TF_CLI_ARGS_plan, accountOf(env)]),
  }
}
