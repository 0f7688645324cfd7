import { causeIdsOf, changeIdOf } from '../../core/results/identity'
import type { Change, PlanResult } from '../../core/results/plan-result'
import { ask } from '../backend'
import type { OpenRoot } from '../state/root'

export function findChange({ changes, outputs }: PlanResult, id: string): Change | undefined {
  return [...changes, ...outputs].find((change) => changeIdOf(change) === id)
}

/** Draws the cause's cascade, tells its story and opens its source. */
export function explainCause(root: OpenRoot, id: string): void {
  const plan = root.plan.store.getState()
  const range = plan?.causes[causeIdsOf(plan).indexOf(id)]?.range
  root.graph.showCause(id)
  root.selection.inspect({ kind: 'cause', id })
  if (range) root.selection.reveal(range)
}

/** Shows why a change is planned, over the cascade of `cause` or else of one of its own causes. */
export async function explainChange(
  root: OpenRoot,
  id: string,
  { cause, openBlock }: { cause?: string; openBlock?: boolean } = {},
): Promise<void> {
  const plan = root.plan.store.getState()
  const change = plan && findChange(plan, id)
  if (!change) return
  const ids = causeIdsOf(plan)
  const own = change.chains.flatMap((chain) => ids[chain.cause] ?? [])
  const { scope } = root.graph.store.getState().options
  const drawn = cause ?? (scope.kind === 'cause' && own.includes(scope.id) ? scope.id : own[0])
  if (drawn !== undefined) root.graph.showCause(drawn)
  root.selection.inspect({ kind: 'change', id })
  const range = openBlock && (await ask('nodeDetails', { address: change.block }, root.signal)).range
  if (range) root.selection.reveal(range)
}
