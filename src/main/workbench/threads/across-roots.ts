import { joinPath, relativePath } from '../../../core/base/paths'
import type { Location, Range } from '../../../core/base/range'
import { remembering } from '../../../core/config/remembering'
import type { RootModel } from '../../../core/model/root-model'
import { rename, renameTargetAt } from '../../../core/refactor/rename'
import type { Refactoring } from '../../../core/results/refactoring'
import type { RootMap } from '../../../core/results/root-map'
import { namesOutputAt, outputsAt } from '../../../core/roots/definition'
import { rootMapOf, type RootEdits } from '../../../core/roots/map'
import { readingsOf } from '../../../core/roots/readings'
import type { Params } from '../../../shared/requests'
import { diskSource } from '../../files/disk'
import { listTree } from '../../files/tree'
import { findBase, findRepository } from '../../history/repository'
import { editsSince } from '../../roots/edits'
import { surveyRoots, topOf, type SurveyOptions } from '../../roots/survey'
import type { Project } from '../snapshot'

/** The open root, with the texts on screen. */
export interface OpenProject {
  project: Project
  drafts: ReadonlyMap<string, string>
}

/** How saved edits are found. Without trust, only drafts count. */
export interface EditSearch {
  git: string | undefined
  base: string | undefined
  isTrusted: boolean
}

function surveyOptions({ project: { folder, options }, drafts }: OpenProject): SurveyOptions {
  const { top, here } = topOf(folder, false)
  const disk = diskSource(top)
  const texts = new Map(Array.from(drafts, ([file, text]) => [joinPath(here, file), text]))
  const inputs = options.inputs?.map((input) => (input.kind === 'file' ? { ...input, path: joinPath(here, input.path) } : input))
  return {
    sourceAt: () => ({ ...disk, read: (file) => texts.get(file) ?? disk.read(file) }),
    optionsOf: (root) => (root === joinPath(here, options.root) ? { ...options, inputs } : undefined),
  }
}

/** The map's paths start at the top of the repository, and `here` is the open folder among them. */
export async function mapAround(open: OpenProject, { git, base, isTrusted }: EditSearch): Promise<RootMap & { here: string }> {
  const { folder } = open.project
  const options = surveyOptions(open)
  const survey = await surveyRoots(folder, options)
  const { here, links, models } = survey
  const repository = findRepository(git, folder)
  const warnings = [...survey.warnings]
  let saved: RootEdits = { files: [], removed: [], formerLinks: [] }
  if (typeof repository === 'string') warnings.push(`Only unsaved edits are marked. ${repository}`)
  else if (!isTrusted) warnings.push('Only unsaved edits are marked until this folder is trusted.')
  else saved = await editsSince(survey, repository.git, base === undefined ? repository.head : findBase(repository, base).hash, options)
  const files = [...new Set([...saved.files, ...Array.from(open.drafts.keys(), (file) => joinPath(here, file))])]
  return { ...rootMapOf([...models.values()], links, { ...saved, files }), warnings, here }
}

/** The outputs of other roots that are named at a place. The repository is read only when there is such a name. */
export async function definitionAcross(open: OpenProject, model: RootModel, at: Location): Promise<Range[]> {
  if (!readingsOf(model).some(({ outputs }) => outputs.some((read) => namesOutputAt(read, at)))) return []
  const { here, links, models } = await surveyRoots(open.project.folder, surveyOptions(open))
  const ranges = outputsAt(models, links, joinPath(here, model.options.root), { ...at, filename: joinPath(here, at.filename) })
  return ranges.map((range) => ({ ...range, filename: relativePath(here, range.filename) }))
}

/** Reads the whole repository afresh, as other roots may call the module, or read the output, that is renamed. */
export async function renameAcross(open: OpenProject, model: RootModel, { at, name }: Params<'rename'>): Promise<Refactoring> {
  const { project, drafts } = open
  const { top, here } = topOf(project.folder, false)
  const disk = diskSource(project.folder)
  const source = remembering({ ...disk, read: (file) => drafts.get(file) ?? disk.read(file) })
  const files = (await listTree(top)).map((file) => relativePath(here, file))
  const isOutput = renameTargetAt(model, at)?.address.startsWith('output.')
  const links = isOutput ? (await surveyRoots(project.folder, surveyOptions(open))).links : []
  const readersOf = (dir: string, output: string): Range[] =>
    links
      .filter(({ root, candidates }) => [root, ...candidates].includes(joinPath(here, dir)))
      .flatMap(({ outputs }) => outputs.flatMap((read) => (read.name === output ? read.ranges : [])))
      .map((range) => ({ ...range, filename: relativePath(here, range.filename) }))
  return rename(model, { source, files, readersOf }, at, name)
}
