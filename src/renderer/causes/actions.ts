import type { Edit } from '../../core/results/edit'
import { siteOf } from '../../core/results/edit-facts'
import { causeIdsOf, changeIdOf } from '../../core/results/identity'
import type { Change, PlanResult } from '../../core/results/plan-result'
import { ask } from '../backend'
import type { OpenRoot } from '../state/root'
import { editIdsOf, siteOfCause } from './edits'

export function findChange({ changes, outputs }: PlanResult, id: string): Change | undefined {
  return [...changes, ...outputs].find((change) => changeIdOf(change) === id)
}

/** A prediction's causes come and go with the typing, so the details turn to what is drawn rather than report each loss. */
export function dropLostSubject({ prediction: { shown }, selection }: OpenRoot): void {
  const { subject } = selection.store.getState()
  if (!shown || !subject) return
  const isLost =
    (subject.kind === 'cause' && !causeIdsOf(shown).includes(subject.id)) ||
    (subject.kind === 'edit' && !editIdsOf(shown).includes(subject.id)) ||
    (subject.kind === 'change' && !findChange(shown, subject.id))
  if (isLost) selection.inspect(null)
}

/** Draws the cause's cascade, tells its story and opens its source. */
export function explainCause(root: OpenRoot, id: string): void {
  const plan = root.prediction.shown
  const cause = plan?.causes[causeIdsOf(plan).indexOf(id)]
  const range = plan && cause && siteOfCause(plan, cause)
  root.graph.showCause(id)
  root.selection.inspect({ kind: 'cause', id })
  if (range) root.selection.reveal(range)
}

/** An edit is told as its cause, where it is one. */
export function explainEdit(root: OpenRoot, edit: Edit): void {
  if (root.plan.store.getState()?.edits?.includes(edit)) root.prediction.preferPlan(true)
  const plan = root.prediction.shown
  const index = plan?.edits?.indexOf(edit) ?? -1
  if (!plan || index < 0) return
  const cause = causeIdsOf(plan)[plan.causes.findIndex((each) => each.edit === index)]
  if (cause !== undefined) return explainCause(root, cause)
  root.selection.inspect({ kind: 'edit', id: editIdsOf(plan)[index]! })
  const site = siteOf(edit)
  if (site) root.selection.reveal(site)
}

/** Shows why a change is planned, over the cascade of `cause` or else of one of its own causes. */
export async function explainChange(
  root: OpenRoot,
  id: string,
  { cause, openBlock }: { cause?: string; openBlock?: boolean } = {},
): Promise<void> {
  const plan = root.prediction.shown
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
