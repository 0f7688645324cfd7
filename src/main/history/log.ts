import type { Commit } from '../../core/results/edit'
import type { Git } from './git'

export interface Logged {
  commit: Commit
  parents: string[]
}

/** Along first parents, the newest `count` commits of `revisions` that touch `pathspecs`. A `complaint` means that there may be more. */
export function log(git: Git, revisions: string[], pathspecs: string[], count: number): { commits: Logged[]; complaint?: string } {
  // Not `log`, whose output the user's settings reshape. It also reports true parents, where a limited `log --parents` rewrites them.
  const args = ['rev-list', '--first-parent', `--max-count=${count}`, '--format=%x00%H%x00%P%x00%an%x00%aI%x00%s%x00', '--stdin']
  const { status, text, complaint } = git.run(args, [...revisions, '--', ...pathspecs, ''].join('\n'))
  const fields = text.split('\0')
  const commits: Logged[] = []
  for (let index = 0; index + 6 < fields.length; index += 6) {
    const [hash = '', parents = '', author = '', date = '', subject = ''] = fields.slice(index + 1, index + 6)
    commits.push({ commit: { hash, subject, author, date }, parents: parents.split(' ').filter(Boolean) })
  }
  return { commits, complaint: status === 0 ? undefined : complaint }
}
