import path from 'node:path'
import type { History } from '../../core/edits/history'
import type { RootModel } from '../../core/model/root-model'
import { historyOf } from '../history/history'
import { findBase, findRepository } from '../history/repository'
import { findProgram } from '../terraform/binary'
import type { PlanCommandOptions } from './plan-options'

/** Refuses a bad `--base` at once, so that nobody waits for a plan to learn of it. */
export async function openHistory({ chdir, base: ref }: PlanCommandOptions): Promise<(model: RootModel) => History> {
  const folder = path.resolve(chdir)
  const git = await findProgram('git', folder, process.env)
  const base = ref === undefined ? undefined : findBase(findRepository(git, folder), ref)
  return (model) => historyOf(model, { folder, git, base })
}
