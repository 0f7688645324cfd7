import path from 'node:path'
import type { RootOptions, VariableInput } from '../../core/config/options'
import { diskSource, relativePath } from './disk'

const VARIABLE_PREFIX = 'TF_VAR_'

/** Completes the options with what Terraform takes from `env` and its data directory, so that both read the same values. */
export function withEnvironment(folder: string, options: RootOptions, env: NodeJS.ProcessEnv): RootOptions {
  const dataDir = relativePath(folder, path.resolve(folder, options.root, env.TF_DATA_DIR || '.terraform'))
  const selected = (): string | undefined => diskSource(folder).read(`${dataDir}/environment`)?.trim()
  const variables = Object.keys(env)
    .filter((name) => name.startsWith(VARIABLE_PREFIX))
    .sort()
    .map((name): VariableInput => ({ kind: 'environment', name: name.slice(VARIABLE_PREFIX.length), text: env[name] ?? '' }))
  return {
    ...options,
    dataDir,
    workspace: options.workspace ?? (env.TF_WORKSPACE || selected() || 'default'),
    inputs: [...variables, ...(options.inputs ?? [])],
  }
}
