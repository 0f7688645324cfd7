import { ACTIONS } from '../../core/base/actions'
import { append } from '../../core/base/collections'
import { foldAddresses } from '../../core/results/fold'
import { causeIdsOf } from '../../core/results/identity'
import type { Cause, Change, PlanResult } from '../../core/results/plan-result'
import type { Step } from '../../core/results/step'

export type Row =
  | { kind: 'cause'; id: string; cause: Cause; open: boolean }
  | { kind: 'heading'; text: string; nested: boolean }
  /** The instances of one block that undergo one action. `change` is the first. */
  | { kind: 'changes'; label: string; change: Change; changes: Change[]; cause?: string }
  | { kind: 'move'; step: Step }

const distanceOf = ({ chains }: Change): number => chains[0]?.steps.length ?? 0
const worstThenNearest = (a: Change, b: Change): number =>
  ACTIONS.indexOf(a.action) - ACTIONS.indexOf(b.action) || distanceOf(a) - distanceOf(b)

function folded(changes: Change[], cause?: string): Row[] {
  const groups = new Map<string, Change[]>()
  for (const change of changes.toSorted(worstThenNearest)) append(groups, `${change.block} ${change.action} ${change.deposed}`, change)
  return [...groups.values()].map((group) => ({
    kind: 'changes',
    label: foldAddresses(group.map(({ address }) => address)),
    change: group[0]!,
    changes: group,
    cause,
  }))
}

function section(text: string, rows: Row[], nested: boolean): Row[] {
  return rows.length > 0 ? [{ kind: 'heading', text, nested }, ...rows] : []
}

/** The lines of the Causes list. A cause that matches the filter keeps all of its changes. */
export function rowsOf(plan: PlanResult, filter: string, closed: ReadonlySet<string>): Row[] {
  const words = filter.toLowerCase().split(/\s+/).filter(Boolean)
  const matches = (text: string): boolean => words.every((word) => text.toLowerCase().includes(word))
  const ids = causeIdsOf(plan)
  const causes = plan.causes.flatMap((cause, at): Row[] => {
    const id = ids[at]!
    const about = `${cause.title} ${cause.kind} ${cause.range?.filename ?? ''}`
    const changes = cause.changes
      .flatMap((index) => plan.changes[index] ?? [])
      .filter(({ address, action }) => matches(`${about} ${address} ${action}`))
    if (changes.length === 0 && !matches(about)) return []
    const open = words.length > 0 || !closed.has(id)
    const shown = open ? changes : []
    return [
      { kind: 'cause', id, cause, open },
      ...folded(
        shown.filter(({ knockOn }) => !knockOn),
        id,
      ),
      ...section(
        'Knock-on',
        folded(
          shown.filter(({ knockOn }) => knockOn),
          id,
        ),
        true,
      ),
    ]
  })
  const outputs = folded(plan.outputs.filter(({ address }) => matches(address)))
  const moves = plan.moves.filter(({ summary }) => matches(summary)).map((step): Row => ({ kind: 'move', step }))
  return [...causes, ...section('Outputs', outputs, false), ...section('Moves and imports', moves, false)]
}
