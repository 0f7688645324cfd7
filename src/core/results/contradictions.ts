import { predicateOf } from '../base/actions'
import { changeIdOf } from './identity'
import type { BareChange, Contradiction, PlanResult } from './plan-result'

/** Holds what was predicted as certain against the real plan of the same text. A partial plan contradicts nothing. */
export function contradictionsOf(predicted: BareChange[], { status, changes, outputs }: PlanResult): Contradiction[] {
  if (status !== 'complete') return []
  const actions = new Map([...changes, ...outputs].map((change) => [changeIdOf(change), change.action]))
  return predicted.flatMap((change) => {
    const { address, block, action, foreseen } = change
    const planned = actions.get(changeIdOf(change))
    if (!foreseen?.certain || foreseen.isAskedAnew || planned === action || (foreseen.mayReplace && planned === 'replace')) return []
    const outcome = planned ? `in the plan it ${predicateOf(planned)}` : 'the plan leaves it alone'
    const summary = `The prediction was that ${address} ${predicateOf(action, foreseen)}, but ${outcome}.`
    return { address, block, foreseen: action, planned, summary }
  })
}
