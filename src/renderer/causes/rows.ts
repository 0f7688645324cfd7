import { ACTIONS, verbOf } from '../../core/base/actions'
import { append, groupBy } from '../../core/base/collections'
import type { Edit, EditEffect } from '../../core/results/edit'
import { editOf, siteOf } from '../../core/results/edit-facts'
import { foldAddresses } from '../../core/results/fold'
import { causeIdsOf } from '../../core/results/identity'
import type { Cause, Change, PlanResult } from '../../core/results/plan-result'
import type { BareChange } from '../../core/results/plan-result'
import { isPlanned, isPlannedCause } from '../../core/results/prediction'
import type { Step } from '../../core/results/step'
import { editIdsOf } from './edits'

export type Row =
  | { kind: 'cause'; id: string; cause: Cause; edit?: Edit; open: boolean }
  /** An edit that is the cause of no change. */
  | { kind: 'edit'; id: string; edit: Edit }
  | { kind: 'heading'; text: string; nested: boolean }
  /** The instances of one block that undergo one action. `change` is the first. */
  | { kind: 'changes'; label: string; change: Change; changes: Change[]; cause?: string; isOnBase?: boolean }
  /** What the last plan holds, and a prediction does not. */
  | { kind: 'spared'; label: string; change: BareChange }
  | { kind: 'move'; step: Step }

const distanceOf = ({ chains }: Change): number => chains[0]?.steps.length ?? 0
const worstThenNearest = (a: Change, b: Change): number =>
  Number(isPlanned(a)) - Number(isPlanned(b)) || ACTIONS.indexOf(a.action) - ACTIONS.indexOf(b.action) || distanceOf(a) - distanceOf(b)

const groupOf = ({ block, action, deposed, foreseen }: BareChange): string =>
  `${block} ${verbOf(action, foreseen)} ${deposed} ${foreseen?.isPlanned}`

function folded(changes: Change[], cause?: string, isOnBase?: boolean): Row[] {
  const groups = new Map<string, Change[]>()
  for (const change of changes.toSorted(worstThenNearest)) append(groups, groupOf(change), change)
  return [...groups.values()].map((group) => ({
    kind: 'changes',
    label: foldAddresses(group.map(({ address }) => address)),
    change: group[0]!,
    changes: group,
    cause,
    isOnBase,
  }))
}

function sparedRows(spared: BareChange[]): Row[] {
  const worstFirst = spared.toSorted((a, b) => ACTIONS.indexOf(a.action) - ACTIONS.indexOf(b.action))
  return [...groupBy(worstFirst, groupOf).values()].map((group) => ({
    kind: 'spared',
    label: foldAddresses(group.map(({ address }) => address)),
    change: group[0]!,
  }))
}

function section(text: string, rows: Row[], nested: boolean): Row[] {
  return rows.length > 0 ? [{ kind: 'heading', text, nested }, ...rows] : []
}

/** What the filter finds an edit by. */
function wordsOf(edit: Edit): string {
  const { title, note, commit } = edit
  return [title, note, (siteOf(edit) ?? edit.oldRange)?.filename, commit?.hash.slice(0, 7), commit?.subject, commit?.author].join(' ')
}

/** The lines of the Causes list. A cause that matches the filter keeps all of its changes. `spared` is given for a prediction. */
export function rowsOf(plan: PlanResult, filter: string, closed: ReadonlySet<string>, spared?: BareChange[]): Row[] {
  const words = filter.toLowerCase().split(/\s+/).filter(Boolean)
  const matches = (text: string): boolean => words.every((word) => text.toLowerCase().includes(word))
  const ids = causeIdsOf(plan)
  const causes = (onBase: boolean, planned = false): Row[] =>
    plan.causes.flatMap((cause, at): Row[] => {
      if ((cause.onBase ?? false) !== onBase || (!onBase && isPlannedCause(plan, cause) !== planned)) return []
      const edit = editOf(plan, cause)
      const id = ids[at]!
      const about = `${cause.title} ${cause.kind} ${cause.range?.filename ?? ''} ${edit ? wordsOf(edit) : ''}`
      const changes = cause.changes
        .flatMap((index) => plan.changes[index] ?? [])
        .filter(({ address, action }) => matches(`${about} ${address} ${action}`))
      if (changes.length === 0 && !matches(about)) return []
      const open = words.length > 0 || !closed.has(id)
      const shown = open ? changes : []
      return [
        { kind: 'cause', id, cause, edit, open },
        ...folded(
          shown.filter(({ knockOn }) => !knockOn),
          id,
          onBase,
        ),
        ...section(
          'Knock-on',
          folded(
            shown.filter(({ knockOn }) => knockOn),
            id,
            onBase,
          ),
          true,
        ),
      ]
    })
  const outputs = folded(plan.outputs.filter(({ address }) => matches(address)))
  const moves = plan.moves.filter(({ summary }) => matches(summary)).map((step): Row => ({ kind: 'move', step }))
  const told = new Set(plan.causes.map(({ edit }) => edit))
  const editIds = editIdsOf(plan)
  const edits = (belongs: (edit: Edit) => boolean): Row[] =>
    (plan.edits ?? []).flatMap((edit, at) =>
      !told.has(at) && belongs(edit) && matches(wordsOf(edit)) ? { kind: 'edit', id: editIds[at]!, edit } : [],
    )
  const own = (...effects: EditEffect[]): Row[] => edits(({ effect, onBase }) => !onBase && effects.includes(effect))
  return [
    ...causes(false),
    ...section('Would no longer happen', sparedRows((spared ?? []).filter(({ address }) => matches(address))), false),
    ...section('Already in the last plan', causes(false, true), false),
    ...section('Outputs', outputs, false),
    ...section('Moves and imports', moves, false),
    ...section('Other edits', own('destroys', 'replaces', 'changes'), false),
    ...section('Edits that ride along', own('rides'), false),
    // In a prediction, an edit that leaves the state alone may well take back what was planned.
    ...section('Edits that change nothing', spared ? [] : own('none'), false),
    ...section(
      `Already pending on ${plan.baseline?.base ?? 'the base'}`,
      [...causes(true), ...edits(({ onBase }) => onBase === true)],
      false,
    ),
  ]
}
