import path from 'node:path'
import { UserError } from '../../core/base/errors'
import { rootsText, stagesIn } from '../../core/report/roots'
import { affectedPart, rootMapOf } from '../../core/roots/map'
import { diskSource } from '../files/disk'
import { findBase, findRepository } from '../history/repository'
import { editsSince } from '../roots/edits'
import { surveyRoots } from '../roots/survey'
import { findProgram } from '../terraform/binary'
import { answer } from './output'
import type { CommonOptions } from './workspace'

export interface RootsOptions extends CommonOptions {
  affected?: boolean
  base?: string
}

export async function roots({ chdir, json, affected = false, base }: RootsOptions): Promise<void> {
  const folder = path.resolve(chdir)
  if (!diskSource(folder).list('.')) throw new UserError(`There is no folder at ${chdir}.`, 'Name a folder of the repository with -C DIR.')
  const repository = findRepository(await findProgram('git', folder, process.env), folder)
  const since = base === undefined ? undefined : findBase(repository, base).hash
  if (affected && typeof repository === 'string')
    throw new UserError('The edits cannot be found without a commit to compare with.', repository)
  const survey = await surveyRoots(folder, { looksAtParent: true })
  const edits =
    typeof repository === 'string'
      ? { files: [], removed: [], formerLinks: [] }
      : await editsSince(survey, repository.git, since ?? repository.head)
  if (survey.models.size + edits.removed.length === 0)
    throw new UserError(`There are no root modules in ${survey.top}.`, survey.warnings[0] ?? 'Name a folder of the repository with -C DIR.')
  const whole = { ...rootMapOf([...survey.models.values()], survey.links, edits), warnings: survey.warnings }
  const map = affected ? affectedPart(whole) : whole
  const stages = stagesIn(map).map((stage) => stage.map(({ root }) => root))
  answer(json, { top: survey.top, stages, ...map }, (palette) => rootsText(map, affected, palette))
}
