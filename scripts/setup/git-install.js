import { lstatSync, mkdirSync, readFileSync, realpathSync, unlinkSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import { projectDir, runNpm } from './programs.js'

/** npm prepares a git URL twice: as it installs the clone's dependencies, and again to pack it. Only the second counts. */
export const isRehearsal = () => Boolean(process.env._PACOTE_NO_PREPARE_) && isTemporaryClone()

const isTemporaryClone = () => path.basename(projectDir).startsWith('git-clone')

/**
 * Asked to install a git URL globally, npm 11 puts a link to its temporary clone where the package belongs, unpacks through it
 * and deletes the clone (https://github.com/npm/cli/issues/4148). This puts back the folder, and the dependencies that were in it.
 */
export async function repairGlobalInstall() {
  const prefix = process.env.npm_config_global_prefix
  if (!prefix || !isTemporaryClone()) return
  const target = path.join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules/whyform')
  if (!lstatSync(target, { throwIfNoEntry: false })?.isSymbolicLink() || realpathSync(target) !== realpathSync(projectDir)) return
  unlinkSync(target)
  mkdirSync(target)
  const { dependencies, optionalDependencies } = JSON.parse(readFileSync(path.join(projectDir, 'package.json'), 'utf8'))
  writeFileSync(path.join(target, 'package.json'), JSON.stringify({ dependencies, optionalDependencies }))
  await runNpm(['install', '--no-package-lock'], target)
}
