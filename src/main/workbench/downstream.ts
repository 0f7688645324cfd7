import path from 'node:path'
import type { Downstream } from '../../core/results/downstream'
import type { RootSettings } from '../../shared/api'
import { foreseeDownstream, readerEnvironment, type DownstreamHost } from '../downstream/foresee'
import { isInside, realLocation } from '../files/location'
import { ProblemError } from '../problem'
import { findBinary } from '../terraform/binary'
import * as terraform from '../terraform/runner'
import type { Context } from './context'
import type { OpenRoot } from './open-root'
import { pastOf } from './past'
import { DEFAULT_SETTINGS, projectOf } from './project'
import type { Project } from './snapshot'

const OUTSIDE = { code: 'untrusted', title: 'It lies outside the folder that is trusted', advice: 'Open a folder that holds both roots.' }
const NO_PLAN = { code: 'outdated-plan', title: 'There is no plan of the files as they are saved', advice: 'Plan this root first.' }

/** Plans the readers of the open root, each with the settings that it has when it is open itself. */
export function foreseeReaders(context: Context, { root, planner, jobs }: OpenRoot, signal?: AbortSignal): Promise<Downstream> {
  const { folder } = root.id
  const env = readerEnvironment(context.env)
  const settingsOf = (name: string): RootSettings => ({ ...DEFAULT_SETTINGS, ...context.store.preference('settings', [folder, name]) })
  const projectAt = (name: string): Project =>
    name === root.id.root ? root.project() : projectOf({ folder, root: name }, settingsOf(name), root.flavour, env)

  async function job(invocation: terraform.Invocation): Promise<Downstream> {
    const result = root.isPlanned() ? root.shown?.result : undefined
    if (!result) throw new ProblemError(NO_PLAN)
    const applied = (output?: terraform.PlanRun): ReturnType<typeof root.plans.call<'applied'>> =>
      root.plans.call('applied', root.project(), result, output)
    // A stored run keeps no values.
    const first = (await applied()) ?? (await applied(await terraform.plan(invocation, root.planOptions())))
    if (!first) throw new ProblemError(NO_PLAN)
    const host: DownstreamHost = {
      folder,
      start: root.id.root,
      env,
      signal: invocation.signal,
      optionsOf: (name) => projectAt(name).options,
      async plan(name, label) {
        const dir = path.join(folder, name)
        if (!isInside(folder, realLocation(dir))) throw new ProblemError(OUTSIDE)
        invocation.signal?.throwIfAborted()
        jobs.setActivity({ kind: 'downstream', startedAt: jobs.activity?.startedAt ?? Date.now(), message: `Planning ${label}…` })
        const { binary, workspace, varFiles, refresh } = settingsOf(name)
        const options = { refresh, flags: varFiles.map((file) => ({ name: 'var-file' as const, value: path.resolve(folder, file) })) }
        const own = terraform.withVariables({ binary: await findBinary(folder, env, binary), dir, env, signal: invocation.signal }, options)
        // Given a workspace that does not exist, the local backend would create it.
        if (workspace !== null && !(await terraform.workspaces(own)).includes(workspace))
          throw new ProblemError({
            code: 'unknown-workspace',
            title: `It has no workspace named ${workspace}`,
            advice: 'Choose another for it.',
          })
        return terraform.plan({ ...own, workspace: workspace ?? undefined }, options)
      },
      foresee: async (name, output, feeds) =>
        root.plans.call('foreseeReader', projectAt(name), output, feeds, await pastOf(context, { folder, root: name }, true, undefined)),
    }
    return foreseeDownstream(host, first)
  }
  return planner.runAside({ kind: 'downstream', message: 'Finding the readers…' }, job, signal)
}
