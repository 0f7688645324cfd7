import { mkdir, symlink, writeFile } from 'node:fs/promises'
import path from 'node:path'
import { providersSchema, type Invocation } from './runner'
import { withPrivateDirectory } from './scratch'

export interface InstalledProvider {
  source: string
  /** Its block in the lock file, by whose checksums Terraform verifies it. */
  lock: string
  /** The root's `.terraform/providers`. */
  installedIn: string
}

/**
 * In a root module, `providers schema` opens the backend and reads the state, and fails while a file is broken or a module is missing.
 * So it is run in an empty configuration that requires this one provider, and shares only the root's installed plugins.
 */
export function withProviderSchema(
  { binary, dir, env, signal }: Invocation,
  { source, lock, installedIn }: InstalledProvider,
  use: (file: string) => Promise<void>,
): Promise<void> {
  return withPrivateDirectory(async (directory) => {
    const dataDir = path.join(directory, '.terraform')
    await mkdir(dataDir)
    await symlink(installedIn, path.join(dataDir, 'providers'), 'junction')
    await writeFile(path.join(directory, '.terraform.lock.hcl'), `${lock}\n`)
    await writeFile(path.join(directory, 'main.tf.json'), JSON.stringify({ terraform: { required_providers: { wanted: { source } } } }))
    const file = path.join(directory, 'schema')
    // It still starts in the root, because version managers choose by directory.
    await providersSchema({ binary, cwd: dir, dir: directory, env: { ...env, TF_DATA_DIR: dataDir }, workspace: 'default', signal }, file)
    await use(file)
  })
}
