import path from 'node:path'
import type { VariableInput } from '../../core/analysis/types'
import type { Flavour } from '../../core/plan/result'
import type { RootSettings } from '../../shared/api'
import { diskSource, relativePath } from '../files/disk'
import type { RootId } from '../store/store'
import type { Project } from './survey'

export const DEFAULT_SETTINGS: RootSettings = { binary: 'auto', workspace: null, varFiles: [], refresh: true, planOnSave: true }

/** Tells the analysis what Terraform will be given, so that both read the same values. */
export function projectOf({ folder, root }: RootId, settings: RootSettings, flavour: Flavour, env: NodeJS.ProcessEnv): Project {
  const dataDir = relativePath(folder, path.resolve(folder, root, env.TF_DATA_DIR || '.terraform'))
  const selected = (): string | undefined => diskSource(folder).read(`${dataDir}/environment`)?.trim()
  const inputs: VariableInput[] = [
    ...Object.keys(env)
      .filter((name) => name.startsWith('TF_VAR_'))
      .sort()
      .map((name): VariableInput => ({ kind: 'environment', name: name.slice('TF_VAR_'.length), text: env[name] ?? '' })),
    ...settings.varFiles.map((file): VariableInput => ({ kind: 'file', path: file })),
  ]
  return {
    folder,
    options: { root, flavour, dataDir, workspace: settings.workspace ?? (env.TF_WORKSPACE || selected() || 'default'), inputs },
    planSettings: JSON.stringify([settings.refresh, env.TF_CLI_ARGS, env.TF_CLI_ARGS_plan]),
  }
}
