import path from 'node:path'
import { appliedFrom, foreseenFrom } from '../../core/api/downstream'
import type { RootOptions } from '../../core/config/options'
import { RootModel } from '../../core/model/root-model'
import { printableLine } from '../../core/report/terminal'
import type { Downstream } from '../../core/results/downstream'
import { foreseeDownstream, readerEnvironment } from '../downstream/foresee'
import { learnRemoteSecrets } from '../downstream/remote-secrets'
import { diskSource } from '../files/disk'
import { withEnvironment } from '../files/environment'
import { realLocation } from '../files/location'
import { historyOf } from '../history/history'
import { findProgram } from '../terraform/binary'
import { refusePastLimits } from '../terraform/refusal'
import { plan } from '../terraform/runner'
import type { PlanCommandOptions } from './plan-options'
import type { Planned } from './planned'
import { announceRemotePlan, binaryFor, withProgress } from './run-plan'

export async function downstreamOf({ model, plan: started, result }: Planned, options: PlanCommandOptions): Promise<Downstream> {
  const folder = realLocation(path.resolve(options.chdir))
  const env = readerEnvironment(process.env)
  const git = await findProgram('git', folder, env)
  const optionsOf = (root: string): RootOptions =>
    root === '.' ? model.options : withEnvironment(folder, { root, flavour: model.options.flavour }, env)
  const open = (root: string): RootModel => new RootModel(diskSource(folder), optionsOf(root))
  const host: Parameters<typeof foreseeDownstream>[0] = {
    folder,
    start: '.',
    env,
    optionsOf,
    async plan(root, name) {
      const [own, reader] = [{ chdir: path.join(folder, root) }, open(root)]
      refusePastLimits(reader.diagnostics)
      console.error(`Planning ${printableLine(name)}…`)
      announceRemotePlan(reader)
      return withProgress(await binaryFor(own), own, (invocation) => plan({ ...invocation, env }, { refresh: options.refresh }))
    },
    async foresee(root, planned, feeds) {
      const reader = open(root)
      await learnRemoteSecrets(folder, reader)
      return foreseenFrom(reader, planned, feeds, historyOf(reader, { folder, git }))
    },
  }
  return foreseeDownstream(host, appliedFrom(model, started, result))
}
