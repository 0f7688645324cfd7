import { ACTIONS, type Action } from '../base/actions'
import { groupBy } from '../base/collections'
import { placeOf } from '../base/range'
import { listOf } from '../base/words'
import { ONLY_OUTPUTS, type Commit, type Edit } from '../results/edit'
import { editOf } from '../results/edit-facts'
import { foldAddresses } from '../results/fold'
import { outcomeOf } from '../results/outcome'
import type { Cause, Change, PlanResult } from '../results/plan-result'

const MAX_NAMED = 4
const MAX_SUBJECT = 72

const VERBS: Record<Action, string> = {
  delete: 'Destroys',
  replace: 'Replaces',
  forget: 'Forgets',
  update: 'Updates',
  create: 'Creates',
  read: 'Defers',
}

/** A removal has only its place in the old file. */
export function placeOfEdit({ range, oldRange }: Edit): string {
  return range ? placeOf(range) : oldRange ? `${placeOf(oldRange)} (old file)` : ''
}

export const shortHash = ({ hash }: Commit): string => hash.slice(0, 7)

/** `"Move billing", Ann Lee, 2026-03-01`. The date is not relative, as a report is read later. */
export function describeAuthorship({ subject, author, date }: Commit): string {
  const letters = Array.from(subject)
  return `"${letters.slice(0, MAX_SUBJECT).join('')}${letters.length > MAX_SUBJECT ? '…' : ''}", ${author}, ${date.slice(0, 10)}`
}

export function commitOfEdit({ commit }: Edit): string {
  return commit ? `${shortHash(commit)} ${describeAuthorship(commit)}` : 'not committed'
}

/** Where a cause's edit was made, and in which commit. Empty for any other cause. */
export function originOf(result: PlanResult, cause: Cause): string {
  const edit = editOf(result, cause)
  return edit ? [placeOfEdit(edit), commitOfEdit(edit)].filter(Boolean).join(', ') : ''
}

export function pendingOnBase({ baseline }: PlanResult): string {
  return `pending on ${baseline?.base ?? 'the base'}`
}

/** What sets a change apart, in a word or two each. */
export function marksOf(result: PlanResult, { cosmetic, onBase }: Change): string[] {
  return [cosmetic && 'cosmetic', onBase && `already ${pendingOnBase(result)}`].flatMap((mark) => mark ?? [])
}

function named(changes: Change[]): string {
  const blocks = groupBy(changes, ({ block }) => block).values()
  return listOf(
    Array.from(blocks, (alike) => foldAddresses(alike.map(({ address }) => address))),
    MAX_NAMED,
  )
}

/** One line of the account of a plan's edits. */
export interface EditRow {
  edit: Edit
  /** Whether some cause tells its story. */
  isCause: boolean
  /** Sentences without a full stop, the worst first, such as `Replaces aws_instance.bastion`. */
  effects: string[]
}

/** `caused` leaves out the replacements that the edit only rides along with. */
function effectsOf(result: PlanResult, { effect, note }: Edit, touched: Change[], caused: Change[]): string[] {
  if (effect === 'none') return [`Changes nothing${outcomeOf(result) === 'complete' ? '' : ' in the part that was planned'}`]
  const own = new Set(caused)
  const ridden = touched.filter((change) => !own.has(change))
  const byAction = groupBy(caused, ({ action }) => action)
  const effects = [
    ...ACTIONS.map((action) => byAction.has(action) && `${VERBS[action]} ${named(byAction.get(action) ?? [])}`),
    ridden.length > 0 && `Rides along with ${named(ridden)}`,
    caused.length > 0 && caused.every(({ cosmetic }) => cosmetic) && 'Cosmetic',
  ].flatMap((sentence) => sentence || [])
  if (effects.length > 0) return effects
  // Any other note names the resource that the edit bears on.
  return [
    note === undefined || note === ONLY_OUTPUTS
      ? 'Changes only outputs or addresses'
      : effect === 'rides'
        ? 'Rides along'
        : 'Alters an argument',
  ]
}

/** Every edit with what it does, those under review before those that were already on the base. */
export function editRowsOf(result: PlanResult): EditRow[] {
  const causesByEdit = groupBy(result.causes, ({ edit }) => edit)
  const changesAt = (indexes: number[]): Change[] => [...new Set(indexes)].flatMap((index) => result.changes[index] ?? [])
  const rows = (result.edits ?? []).map((edit, index): EditRow => {
    const chained = causesByEdit.get(index)?.flatMap(({ changes }) => changes) ?? []
    const touched = changesAt(edit.changes)
    const forced = new Set(changesAt(chained))
    const forces = (change: Change): boolean => forced.has(change) || (forced.size === 0 && edit.effect !== 'changes')
    const caused = edit.effect === 'rides' ? [] : touched.filter((change) => change.action !== 'replace' || forces(change))
    return { edit, isCause: chained.length > 0, effects: effectsOf(result, edit, touched, caused) }
  })
  return [...rows.filter(({ edit }) => !edit.onBase), ...rows.filter(({ edit }) => edit.onBase)]
}
