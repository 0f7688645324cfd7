import type { Repository } from '../../core/report/documents/report'
import { findProgram } from '../terraform/binary'
import { runProcess } from '../terraform/process'

/** `undefined` outside a Git repository, or without Git. */
export async function repositoryOf(folder: string, env: NodeJS.ProcessEnv): Promise<Repository | undefined> {
  const git = await findProgram('git', folder, env)
  if (!git) return undefined
  const { exitCode, stdout } = await runProcess(git, ['rev-parse', 'HEAD', '--show-prefix'], { cwd: folder, env })
  const [commit, prefix = ''] = stdout.split(/\r?\n/)
  return exitCode === 0 && commit ? { commit, prefix } : undefined
}
