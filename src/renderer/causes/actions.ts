import { causeIdsOf, changeIdOf } from '../../core/results/identity'
import type { Change, PlanResult } from '../../core/results/plan-result'
import { ask } from '../backend'
import { showCause, useGraph } from '../graph/store'
import { usePlan } from '../state/plan'
import { inspect, reveal } from '../state/selection'

export function findChange({ changes, outputs }: PlanResult, id: string): Change | undefined {
  return [...changes, ...outputs].find((change) => changeIdOf(change) === id)
}

/** Draws the cause's cascade, tells its story and opens its source. */
export function explainCause(id: string): void {
  const plan = usePlan.getState()
  const range = plan?.causes[causeIdsOf(plan).indexOf(id)]?.range
  showCause(id)
  inspect({ kind: 'cause', id })
  if (range) reveal(range)
}

/** Shows why a change is planned, over the cascade of `cause` or else of one of its own causes. */
export async function explainChange(id: string, { cause, openBlock }: { cause?: string; openBlock?: boolean } = {}): Promise<void> {
  const plan = usePlan.getState()
  const change = plan && findChange(plan, id)
  if (!change) return
  const ids = causeIdsOf(plan)
  const own = change.chains.flatMap((chain) => ids[chain.cause] ?? [])
  const { scope } = useGraph.getState().options
  const drawn = cause ?? (scope.kind === 'cause' && own.includes(scope.id) ? scope.id : own[0])
  if (drawn !== undefined) showCause(drawn)
  inspect({ kind: 'change', id })
  const range = openBlock && (await ask('nodeDetails', { address: change.block })).range
  if (range) reveal(range)
}
