import type { ModuleNode } from '../config/types'
import type { Graph, GraphNode } from '../graph/types'
import type { BareChange } from '../results/plan-result'
import { boxOf, isBlock, lineageOf } from './nodes'

/** In a workspace with more blocks, only the modules that the user opened are evaluated. */
const MAX_EVALUATED = 600

/** The blocks that have no instances, and the starts of the modules in which none has. What the plan changes is in use. */
export function unusedIn(
  graph: Graph,
  isVacant: (node: GraphNode) => boolean,
  changes: BareChange[],
  expanded: Record<string, boolean>,
): Set<GraphNode> {
  const isSmall = graph.nodes.filter(isBlock).length <= MAX_EVALUATED
  if (!isSmall && !Object.values(expanded).includes(true)) return new Set()
  const changed = new Set(changes.map(({ block }) => block))
  const unused = new Set<GraphNode>()
  const isInUse = new Map<ModuleNode, boolean>()
  for (const node of graph.nodes) {
    // Nothing is known of what a module that is not installed holds.
    if (!isBlock(node) && !(node.child && !node.child.definition && !node.isEnd)) continue
    const lineage = lineageOf(boxOf(node))
    const isAsked = isSmall || lineage.some(({ address }) => expanded[address])
    if (isAsked && !changed.has(node.address) && isVacant(node)) unused.add(node)
    for (const module of lineage) isInUse.set(module, isInUse.get(module) === true || !unused.has(node))
  }
  for (const [{ address }, inUse] of isInUse) {
    const start = graph.byAddress.get(address)
    if (start && !inUse) unused.add(start)
  }
  return unused
}
