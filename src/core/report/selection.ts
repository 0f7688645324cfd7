import { countActions } from '../base/actions'
import { UserError } from '../base/errors'
import { blockAddressOf } from '../config/address'
import { nodeAt, suggestions } from '../graph/lookup'
import type { Graph } from '../graph/types'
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

/** The part of a plan at an instance, block or module. Chains keep their steps, wherever those lie. */
function narrowed(result: PlanResult, inScope: (change: { address: string }) => boolean): PlanResult {
  const [changes, outputs] = [result.changes.filter(inScope), result.outputs.filter(inScope)]
  const positions = new Map(changes.map((change, index) => [change, index]))
  const chained = new Set([...changes, ...outputs].flatMap(({ chains }) => chains.map(({ cause }) => cause)))
  const kept = result.causes.flatMap((cause, index) => {
    const own = cause.changes.flatMap((each) => result.changes[each] ?? []).filter((change) => positions.has(change))
    if (own.length === 0 && !chained.has(index)) return []
    return [{ index, cause: { ...cause, counts: countActions(own), changes: own.flatMap((change) => positions.get(change) ?? []) } }]
  })
  const renumbered = new Map(kept.map(({ index }, position) => [index, position]))
  const renumber = (change: Change): Change => ({
    ...change,
    chains: change.chains.map((chain) => ({ ...chain, cause: renumbered.get(chain.cause) ?? 0 })),
  })
  return {
    ...result,
    counts: countActions(changes),
    changes: changes.map(renumber),
    outputs: outputs.map(renumber),
    moves: result.moves.filter(inScope),
    causes: kept.map(({ cause }) => cause),
  }
}

/** One cause, with the changes that it leads to and no other chain. */
export function selectCause(result: PlanResult, index: number): PlanResult {
  const own = (change: Change): Change => ({ ...change, chains: change.chains.filter(({ cause }) => cause === index) })
  const [changes, outputs] = [result.changes.map(own), result.outputs.map(own)]
  const reached = new Set([...changes, ...outputs].flatMap(({ address, chains }) => (chains.length > 0 ? address : [])))
  const causes = result.causes.map((cause, at) => (at === index ? cause : { ...cause, changes: [] }))
  return narrowed({ ...result, changes, outputs, causes }, ({ address }) => reached.has(address))
}

/** Narrows a plan to an address that the user typed. One that exists but does not change gives an empty plan. */
export function selectAddress(result: PlanResult, graph: Graph, typed: string): PlanResult {
  const selected = narrowed(result, ({ address }) => isWithin(address, typed.trim()))
  if (selected.changes.length + selected.outputs.length + selected.moves.length > 0) return selected
  const block = blockAddressOf(typed.trim())
  // A block that is being deleted is in the plan but no longer in the source.
  if (graph.byAddress.has(block) || result.changes.some(({ address }) => isWithin(address, block))) return selected
  const close = suggestions(typed, new Set(result.changes.map((change) => (block === typed ? change.block : change.address))))
  if (close.length > 0) throw new UserError(`There is nothing at the address ${typed}.`, `Did you mean ${close.join(' or ')}?`)
  nodeAt(graph, typed)
  return selected
}
