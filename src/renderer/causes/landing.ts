import { causeIdsOf } from '../../core/results/identity'
import { useAppearance } from '../state/appearance'
import { watch } from '../state/lifetime'
import type { OpenRoot } from '../state/root'
import { siteOfCause } from './edits'

/**
 * Takes the editor to the edit behind the cause that a new plan puts first, or with no plan to the lead finding of the open file,
 * unless the user is at work on something else.
 */
export function landOnLeads({ plan: { store: plans }, findings, folder, graph, selection, workspace, signal }: OpenRoot): void {
  const { documents, editor } = folder
  let landed: string | undefined
  /** The file that the user was last left in. */
  let leftIn = documents.store.getState().active

  function mayMove(isAsked: boolean): boolean {
    const { subject, cursor, revealed } = selection.store.getState()
    const hasWandered =
      subject !== null || cursor !== null || (revealed && !revealed.unasked) || documents.store.getState().active !== leftIn
    const isTyping = editor.store.getState().focused || documents.dirtyPaths().length > 0
    return !isTyping && (isAsked || !hasWandered) && !useAppearance.getState().hidden.includes('editor')
  }

  function landOnFinding(): void {
    const { lead } = findings.getState()
    if (plans.getState() || landed !== undefined || !lead?.range || lead.range.filename !== leftIn || !mayMove(false)) return
    landed = lead.id
    selection.land(lead.range)
  }

  function landOnEdit(): void {
    const plan = plans.getState()
    const { scope } = graph.store.getState().options
    if (!plan) return
    const isOpened = workspace.getState().plan?.source === 'file'
    const ids = causeIdsOf(plan)
    const index = isOpened ? 0 : scope.kind === 'cause' ? ids.indexOf(scope.id) : -1
    const cause = plan.causes[index]
    const range = cause?.kind === 'edit' || cause?.edit !== undefined ? siteOfCause(plan, cause) : undefined
    if (!range || (!isOpened && ids[index] === landed) || !mayMove(isOpened)) return
    landed = ids[index]
    leftIn = range.filename
    if (isOpened) graph.showCause(landed!)
    selection.land(range)
  }

  watch(plans, signal, landOnEdit)
  watch(findings, signal, landOnFinding)
  landOnEdit()
  landOnFinding()
}
