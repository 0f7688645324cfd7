import path from 'node:path'
import type { History } from '../../core/edits/history'
import type { RootModel } from '../../core/model/root-model'
import { realLocation } from '../files/location'
import { appliedExample } from '../history/applied-example'
import { historyOf } from '../history/history'
import { findBase, findRepository } from '../history/repository'
import { bundledPaths, dataHome, storeIn } from '../paths'
import { readVersions, type StoredVersion } from '../store/versions'
import { findProgram } from '../terraform/binary'
import { exampleIdOf } from '../workbench/examples'
import type { PlanCommandOptions } from './plan-options'

/** Refuses a bad `--base` at once, so that nobody waits for a plan to learn of it. */
export async function openHistory({ chdir, base: ref }: PlanCommandOptions): Promise<(model: RootModel) => History> {
  const folder = path.resolve(chdir)
  const git = await findProgram('git', folder, process.env)
  const base = ref === undefined ? undefined : findBase(findRepository(git, folder), ref)
  return (model) => historyOf(model, { folder, git, base, versions: () => versionsOf(realLocation(folder)) })
}

function versionsOf(folder: string): StoredVersion[] {
  const [home, examplesDir] = [dataHome(), realLocation(bundledPaths().examplesDir)]
  const bundled = path.basename(path.dirname(folder))
  const example = folder === path.join(examplesDir, bundled, 'config') ? bundled : exampleIdOf(home, folder)
  return [...readVersions(storeIn(home), folder), ...(example === undefined ? [] : appliedExample(path.join(examplesDir, example), folder))]
}
