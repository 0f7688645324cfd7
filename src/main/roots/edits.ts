import { UserError } from '../../core/base/errors'
import { baseNameOf, joinPath } from '../../core/base/paths'
import { isConfiguration } from '../../core/config/module-files'
import type { FileSource } from '../../core/config/types'
import type { RootEdits } from '../../core/roots/map'
import { diskSource } from '../files/disk'
import { decodeText } from '../files/text'
import { isSkipped, isState } from '../files/tree'
import type { Git } from '../history/git'
import { surveyRoots, type Survey, type SurveyOptions } from './survey'

/** The files under Git's folder that differ from a commit, deleted and untracked ones included. */
function changedSince(git: Git, commit: string): string[] {
  const listings = [
    ['diff', '--name-only', '-z', '--no-renames', '--no-ext-diff', '--relative', commit, '--'],
    ['ls-files', '-z', '--others', '--exclude-standard'],
  ].map((args) => git.run(args))
  const failed = listings.find(({ status }) => status !== 0)
  if (failed) throw new UserError('Git cannot list the edits.', failed.complaint)
  return listings
    .flatMap(({ text }) => text.split('\0'))
    .filter((file) => file !== '' && !isState(file) && !file.split('/').some(isSkipped))
}

/** Today's files, with these as a commit has them. */
function restored(git: Git, commit: string, files: string[]): FileSource {
  const disk = diskSource(git.folder)
  const texts = new Map(
    files.map((file) => {
      const { status, bytes } = git.run(['cat-file', 'blob', `${commit}:./${file}`])
      return [file, status === 0 ? decodeText(bytes) : undefined]
    }),
  )
  return {
    ...disk,
    read: (file) => (texts.has(file) ? texts.get(file) : disk.read(file)),
    list(dir) {
      const own = files.filter((file) => joinPath(file, '..') === dir).map(baseNameOf)
      return own.length > 0 ? [...new Set([...(disk.list(dir) ?? []), ...own])] : disk.list(dir)
    },
  }
}

/** What was edited since a commit. Comparing files can run a filter that the repository names, so its folder must be trusted. */
export async function editsSince(survey: Survey, anywhere: Git, commit: string, options: SurveyOptions = {}): Promise<RootEdits> {
  const { top, here, links } = survey
  const git = anywhere.in(top)
  const files = changedSince(git, commit).toSorted()
  const configuration = files.filter(isConfiguration)
  const disk = diskSource(top)
  const emptied = [...new Set(configuration.map((file) => joinPath(file, '..')))].filter((dir) => !disk.list(dir)?.some(isConfiguration))
  // A deleted root, or an edited backend, leaves its readers with no match.
  const mayHaveBroken = configuration.length > 0 && links.some(({ match }) => match === 'none' || match === 'guess')
  if (emptied.length === 0 && !mayHaveBroken) return { files, removed: [], formerLinks: [] }
  const sourceAt = (): FileSource => restored(git, commit, configuration)
  const former = await surveyRoots(`${top}/${here}`, { ...options, sourceAt, alsoTries: emptied })
  const called = new Set(
    [...former.models.values()].flatMap(({ configuration: { modules } }) => modules.slice(1).map((each) => each.definition?.dir)),
  )
  return { files, removed: emptied.filter((dir) => former.models.has(dir) && !called.has(dir)), formerLinks: former.links }
}
