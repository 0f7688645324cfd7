import { countActions } from '../base/actions'
import { preferring } from '../base/collections'
import type { Plan } from '../plan/types'
import { changeIdOf } from '../results/identity'
import type { BareChange } from '../results/plan-result'
import { isBeyondPlan, type Forecast } from '../results/prediction'
import { foreseenPlan } from './foreseen-plan'
import type { Foresight } from './foresight'

/** What one text would do, without the reasons. */
export interface Outlook {
  changes: BareChange[]
  outputs: BareChange[]
  /** Those of both that the last plan does not hold. */
  fresh: BareChange[]
  /** What the last plan holds that would no longer happen. */
  spared: BareChange[]
}

export function bareChangesOf({ changes, outputs }: Plan): Pick<Outlook, 'changes' | 'outputs'> {
  return {
    changes: changes.flatMap(({ address, block, action, deposed, foreseen }) => {
      if (action === 'no-op') return []
      return { address, block, action: foreseen?.isAskedAnew ? 'read' : action, deposed, foreseen }
    }),
    outputs: [...outputs].flatMap(([name, { action, foreseen }]) =>
      action === 'no-op' ? [] : { address: `output.${name}`, block: `output.${name}`, action, foreseen },
    ),
  }
}

export function outlookOf(foresight: Foresight): Outlook {
  const { changes, outputs } = bareChangesOf(foreseenPlan(foresight))
  const planned = bareChangesOf(foresight.basis.plan)
  const all = [...changes, ...outputs]
  const remaining = new Set(all.map(changeIdOf))
  return {
    changes,
    outputs,
    fresh: all.filter(({ foreseen }) => !foreseen?.isPlanned),
    spared: [...planned.changes, ...planned.outputs].filter((change) => !remaining.has(changeIdOf(change))),
  }
}

export const isOutput = ({ block }: BareChange): boolean => block.startsWith('output.')

export function forecastOf({ fresh, spared }: Outlook, isKept: boolean): Forecast {
  const beyond = fresh.filter(isBeyondPlan)
  const changes = beyond.filter((change) => !isOutput(change))
  return {
    certain: countActions(changes.filter(({ foreseen }) => foreseen?.certain)),
    possible: countActions(changes.filter(({ foreseen }) => !foreseen?.certain)),
    outputs: beyond.length - changes.length,
    altered: preferring(
      fresh.filter((change) => !isBeyondPlan(change)),
      (change) => !isOutput(change),
    ).length,
    spared,
    isKept,
  }
}
