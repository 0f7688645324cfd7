import path from 'node:path'
import { once } from '../../core/base/collections'
import type { RootOptions } from '../../core/config/options'
import { withRemoteCauses, type Written } from '../../core/downstream/remote-cause'
import type { History } from '../../core/edits/history'
import { RootModel } from '../../core/model/root-model'
import type { Plan } from '../../core/plan/types'
import type { PlanResult } from '../../core/results/plan-result'
import { diskSource } from '../files/disk'
import { realLocation } from '../files/location'
import { surveyRoots, type Survey } from '../roots/survey'
import { inputsFrom, localName, localReads } from './rebasing'

const READS_STATE = /\bdata\.(terraform_remote_state|tfe_outputs)\./

/** The roots around one reader, which is taken with its own workspace and variables. */
export function surveyAround(opened: string, options: RootOptions): Promise<Survey> {
  const folder = realLocation(opened)
  const dir = path.join(folder, options.root)
  return surveyRoots(dir, {
    looksAtParent: true,
    optionsOf: (root, at) =>
      path.join(at, root) === dir ? { workspace: options.workspace, inputs: inputsFrom(at, folder, options) } : undefined,
  })
}

/** Looks at the other roots only when a cause lies in one. */
export async function nameRemoteCauses(
  opened: string,
  options: RootOptions,
  plan: Plan | undefined,
  result: PlanResult,
  historyOf: (model: RootModel) => History,
): Promise<PlanResult> {
  if (!plan || !result.causes.some(({ kind, title }) => kind === 'data' && READS_STATE.test(title))) return result
  const folder = realLocation(opened)
  const { top, here, models, links } = await surveyAround(folder, options)
  const sources = links.flatMap(({ reader, address, root, match, workspace, outputs }): Written[] => {
    const surveyed = root === null ? undefined : models.get(root)
    if (reader !== here || root === null || !surveyed) return []
    const open = once(() => {
      const model = new RootModel(diskSource(folder), {
        root: localName(folder, top, root),
        flavour: surveyed.options.flavour,
        workspace: workspace ?? undefined,
      })
      return { model, history: historyOf(model) }
    })
    return [{ address, root, isGuess: match === 'guess', outputs: localReads(folder, top, outputs), open }]
  })
  return withRemoteCauses(result, plan, sources)
}
