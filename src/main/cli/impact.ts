import path from 'node:path'
import { impactOf } from '../../core/impact/impact'
import { readerBlocksText } from '../../core/report/downstream'
import { impactText } from '../../core/report/impact'
import { readersReachedBy } from '../downstream/readers'
import { openEarlierPlan } from './earlier-plan'
import { openRoot } from './open-root'
import { answer, reportDiagnostics } from './output'
import type { PlanCommandOptions } from './plan-options'
import { inputsOf } from './planned'
import { sourceDiagnostics } from './workspace'

export async function impact(address: string, options: PlanCommandOptions): Promise<void> {
  const { model, basis } =
    options.plan === undefined
      ? { model: openRoot(options, { inputs: inputsOf(options) }), basis: undefined }
      : await openEarlierPlan(options)
  const diagnostics = sourceDiagnostics(model)
  reportDiagnostics(diagnostics)
  const found = impactOf(model, address, basis?.plan.terraformVersion, basis)
  const reached = [found.address, ...found.mayChange.map((each) => each.address)]
  const readers = await readersReachedBy(path.resolve(options.chdir), reached, process.env)
  answer(options.json, { ...found, readers, diagnostics }, (palette) => {
    const isOnlyElsewhere = readers.length > 0 && found.defers.length + found.mayChange.length === 0
    return [isOnlyElsewhere ? '' : impactText(found, palette), readerBlocksText(readers, palette)].filter(Boolean).join('\n\n')
  })
}
