import { countActions, type ActionCounts } from '../base/actions'
import { UserError } from '../base/errors'
import { blockAddressOf } from '../config/address'
import { nodeAt, suggestions } from '../graph/lookup'
import type { Graph } from '../graph/types'
import type { EditEffect } from '../results/edit'
import type { Change, PlanResult } from '../results/plan-result'

const SEGMENT = /\[(?:\d+|"(?:[^"\\]|\\.)*")\]|[^.[]+/g

/** Whether `address` is `scope` or lies in it. A key that `scope` leaves out matches every key. */
function isWithin(address: string, scope: string): boolean {
  const segments = address.match(SEGMENT) ?? []
  let at = 0
  for (const wanted of scope.match(SEGMENT) ?? []) {
    if (!wanted.startsWith('[') && segments[at]?.startsWith('[')) at++
    if (segments[at++] !== wanted) return false
  }
  return at > 0
}

/** An edit does no worse in a part of the plan than what happens there. */
function effectWithin(effect: EditEffect, counts: ActionCounts): EditEffect {
  if (effect !== 'destroys' && effect !== 'replaces') return effect
  return effect === 'destroys' && counts.delete > 0 ? effect : counts.replace > 0 ? 'replaces' : 'changes'
}

/** Maps the indexes that are kept to their new places. */
function renumbering(kept: Iterable<number>): Map<number, number> {
  return new Map([...new Set(kept)].sort((a, b) => a - b).map((index, position) => [index, position]))
}

/** The part of a plan at an instance, block or module. Chains keep their steps, wherever those lie. */
function narrowed(result: PlanResult, inScope: (change: { address: string }) => boolean): PlanResult {
  const [changes, outputs] = [result.changes.filter(inScope), result.outputs.filter(inScope)]
  const positions = new Map(changes.map((change, index) => [change, index]))
  const share = (indexes: number[]): { counts: ActionCounts; changes: number[] } => {
    const own = indexes.flatMap((index) => result.changes[index] ?? []).filter((change) => positions.has(change))
    return { counts: countActions(own), changes: own.flatMap((change) => positions.get(change) ?? []) }
  }
  const chained = new Set([...changes, ...outputs].flatMap(({ chains }) => chains.map(({ cause }) => cause)))
  const kept = result.causes.flatMap((cause, index) => {
    const own = share(cause.changes)
    return own.changes.length > 0 || chained.has(index) ? [{ index, cause: { ...cause, ...own } }] : []
  })
  const causePlaces = renumbering(kept.map(({ index }) => index))
  const editPlaces = renumbering([
    ...[...changes, ...outputs].flatMap(({ edits }) => edits ?? []),
    ...kept.flatMap(({ cause }) => cause.edit ?? []),
  ])
  const renumber = (change: Change): Change => ({
    ...change,
    chains: change.chains.map((chain) => ({ ...chain, cause: causePlaces.get(chain.cause) ?? 0 })),
    edits: change.edits?.flatMap((index) => editPlaces.get(index) ?? []),
  })
  return {
    ...result,
    counts: countActions(changes),
    changes: changes.map(renumber),
    outputs: outputs.map(renumber),
    moves: result.moves.filter(inScope),
    causes: kept.map(({ cause }) => ({ ...cause, edit: editPlaces.get(cause.edit ?? -1) })),
    edits: result.edits?.flatMap((edit, index) => {
      const own = editPlaces.has(index) && share(edit.changes)
      return own ? { ...edit, ...own, effect: effectWithin(edit.effect, own.counts) } : []
    }),
  }
}

/** One cause, with the changes that it leads to and no other cause's chain or edit. */
export function selectCause(result: PlanResult, index: number): PlanResult {
  const foreign = new Set(result.causes.flatMap(({ edit }) => (edit === result.causes[index]?.edit ? [] : (edit ?? []))))
  const own = (change: Change): Change => ({
    ...change,
    chains: change.chains.filter(({ cause }) => cause === index),
    edits: change.edits?.filter((edit) => !foreign.has(edit)),
  })
  const [changes, outputs] = [result.changes.map(own), result.outputs.map(own)]
  const reached = new Set([...changes, ...outputs].flatMap(({ address, chains }) => (chains.length > 0 ? address : [])))
  const causes = result.causes.map((cause, at) => (at === index ? cause : { ...cause, changes: [] }))
  return narrowed({ ...result, changes, outputs, causes }, ({ address }) => reached.has(address))
}

export function selectWithin(result: PlanResult, scope: string): PlanResult {
  return narrowed(result, ({ address }) => isWithin(address, scope))
}

/** Narrows a plan to an address that the user typed. One that exists but does not change gives an empty plan. */
export function selectAddress(result: PlanResult, graph: Graph, typed: string): PlanResult {
  const selected = selectWithin(result, typed.trim())
  if (selected.changes.length + selected.outputs.length + selected.moves.length > 0) return selected
  const block = blockAddressOf(typed.trim())
  // A block that is being deleted is in the plan but no longer in the source.
  if (graph.byAddress.has(block) || result.changes.some(({ address }) => isWithin(address, block))) return selected
  const close = suggestions(typed, new Set(result.changes.map((change) => (block === typed ? change.block : change.address))))
  if (close.length > 0) throw new UserError(`There is nothing at the address ${typed}.`, `Did you mean ${close.join(' or ')}?`)
  nodeAt(graph, typed)
  return selected
}
