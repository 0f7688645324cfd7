import { realpathSync } from 'node:fs'
import { UserError } from '../../core/base/errors'
import { Git } from './git'

export interface Repository {
  /** Runs at the top of the working tree. */
  git: Git
  head: string
  isShallow: boolean
}

/** A reference under review, and its merge base with `HEAD`. */
export interface Base {
  ref: string
  hash: string
  /** The commit that the reference names, which may have moved on since. */
  tip: string
}

export const DEEPEN = 'Run git fetch --unshallow; in GitHub Actions, check out with fetch-depth: 0.'

/** The repository that holds `folder`, or else a sentence on why there are no commits to read. */
export function findRepository(program: string | undefined, folder: string): Repository | string {
  if (program === undefined) return 'Git is not installed, so no commits can be read.'
  const git = new Git(program, folder)
  const { status, text, complaint } = git.run(['rev-parse', '--is-shallow-repository', '--show-toplevel', '--verify', '--quiet', 'HEAD'])
  const [shallow, top, head] = text.split(/\r?\n/)
  if (top && head && status === 0) return { git: git.in(realpathSync.native(top)), head, isShallow: shallow === 'true' }
  if (top) return 'The Git repository has no commits yet.'
  return complaint.includes('not a git repository')
    ? 'This folder is not in a Git repository.'
    : `Git cannot read this folder: ${complaint}.`
}

export function findBase(repository: Repository | string, ref: string): Base {
  if (typeof repository === 'string') throw new UserError(`There is no ${ref} to compare with.`, repository)
  const { git, head, isShallow } = repository
  const commitOf = (name: string): string =>
    git.run(['rev-parse', '--verify', '--quiet', '--end-of-options', `${name}^{commit}`]).text.trim()
  const tip = commitOf(ref)
  if (!/^[\da-f]+$/.test(tip)) {
    const advice = commitOf(`origin/${ref}`) ? `Did you mean origin/${ref}?` : isShallow ? DEEPEN : 'Check its spelling, or fetch it.'
    throw new UserError(`Git knows no branch, tag or commit named ${ref}.`, advice)
  }
  const hash = git.run(['merge-base', head, tip]).text.trim()
  if (hash) return { ref, hash, tip }
  const advice = isShallow ? `This clone is shallow. ${DEEPEN}` : 'Name the branch that this one was started from.'
  throw new UserError(`${ref} and HEAD have no commit in common.`, advice)
}

/** Branches, then remote branches, then tags, each with the latest first. */
export function referencesIn({ git }: Repository): string[] {
  const { text } = git.run(['for-each-ref', '--sort=-creatordate', '--format=%(refname) %(refname:short) %(symref)'])
  const references = text.split('\n').map((line) => line.split(' '))
  return ['heads', 'remotes', 'tags'].flatMap((kind) =>
    references.flatMap(([full, short, target]) => (full?.startsWith(`refs/${kind}/`) && short && !target ? [short] : [])),
  )
}
