import { execa } from 'execa'
import type { Repository } from '../../core/export/report'
import { findProgram } from '../terraform/binary'

/** `undefined` outside a Git repository, or without Git. */
export async function repositoryOf(folder: string, env: NodeJS.ProcessEnv): Promise<Repository | undefined> {
  const git = await findProgram('git', folder, env)
  const answer = git && (await execa(git, ['rev-parse', 'HEAD', '--show-prefix'], { cwd: folder, env, reject: false, lines: true }))
  const [commit, prefix = ''] = answer && !answer.failed ? answer.stdout : []
  return commit ? { commit, prefix } : undefined
}
