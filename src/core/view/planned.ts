import { ACTIONS, verbOf } from '../base/actions'
import { append, groupBy } from '../base/collections'
import type { Declaration } from '../config/types'
import { rangeOf } from '../hcl/source'
import type { RootModel } from '../model/root-model'
import { changeIdOf } from '../results/identity'
import type { BareChange } from '../results/plan-result'
import type { PlannedBlock, ShownChanges } from './types'

/** The blocks of a file that the plan changes, where the text has them now. A module that is called twice counts twice. */
export function plannedBlocksIn({ graph }: RootModel, plan: Omit<ShownChanges, 'explain'> | undefined, filename: string): PlannedBlock[] {
  const blocks = new Map<Declaration, BareChange[]>()
  for (const change of [...(plan?.changes ?? []), ...(plan?.outputs ?? [])]) {
    const declaration = graph.byAddress.get(change.block)?.declaration
    if (declaration?.header.file.name === filename) append(blocks, declaration, change)
  }
  return [...blocks].flatMap(([{ header }, changes]) =>
    ACTIONS.flatMap((action) => {
      const own = changes.filter((change) => change.action === action)
      return [...groupBy(own, ({ foreseen }) => verbOf(action, foreseen) + foreseen?.isPlanned).values()].flatMap(([first, ...rest]) =>
        first ? { range: rangeOf(header), action, count: rest.length + 1, change: changeIdOf(first), foreseen: first.foreseen } : [],
      )
    }),
  )
}
