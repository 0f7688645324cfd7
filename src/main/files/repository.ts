import { posix } from 'node:path'
import { isConfiguration } from '../../core/config/module-files'
import type { Repository } from '../../core/report/documents/provenance'
import { findProgram } from '../terraform/binary'
import { runProcess } from '../terraform/process'

/**
 * `undefined` outside a Git repository, or without Git. `files` are compared with the commit. That can run a filter that the
 * repository names, so they are given only for a folder that may be planned.
 */
export async function repositoryOf(folder: string, env: NodeJS.ProcessEnv, files?: string[]): Promise<Repository | undefined> {
  const git = await findProgram('git', folder, env)
  if (!git) return undefined
  const { exitCode, stdout } = await runProcess(git, ['rev-parse', 'HEAD', '--show-prefix'], { cwd: folder, env })
  const [commit, prefix = ''] = stdout.split(/\r?\n/)
  if (exitCode !== 0 || !commit) return undefined
  if (!files) return { commit, prefix }
  const args = ['--no-optional-locks', 'status', '--porcelain', '-z', '--no-renames', '--untracked-files=all']
  const status = await runProcess(git, args, { cwd: folder, env })
  if (status.exitCode !== 0) return { commit, prefix }
  // What init installs is nobody's edit.
  const read = new Set(files.filter((file) => !file.split('/').includes('.terraform')).map((file) => posix.join(prefix, file)))
  const directories = new Set(Array.from(read, (file) => posix.dirname(file)))
  const uncommitted = status.stdout.split('\0').some((entry) => {
    const file = entry.slice(3)
    return read.has(file) || (entry.slice(0, 2).includes('D') && isConfiguration(file) && directories.has(posix.dirname(file)))
  })
  return { commit, prefix, uncommitted }
}
