import type { Edge, GraphNode } from './types'
import { isStructural, pathTo, searchFrom } from './walk'

export const MAX_PATHS = 5
const MAX_SEARCHES = 60

/**
 * The shortest path from any of `sources` to any of `goals`, then others that differ in something written:
 * each is the shortest that avoids one written edge of the first.
 */
export function findPaths(sources: Set<GraphNode>, goals: Set<GraphNode>): Edge[][] {
  const firstEdges = [...sources].flatMap((node) => node.dependencies)
  const shortest = (avoided: Set<Edge>): Edge[] | undefined => {
    const arrivals = searchFrom(firstEdges, (edge) => !avoided.has(edge) && (goals.has(edge.to) || !sources.has(edge.to)))
    const goal = [...arrivals.keys()].find((node) => goals.has(node))
    return goal && pathTo(arrivals, goal, (node) => sources.has(node))
  }
  const isWritten = (edge: Edge): boolean => !isStructural(edge)
  const found = new Map<string, Edge[]>()
  const pending = [new Set<Edge>()]
  for (const avoided of pending) {
    const path = shortest(avoided)
    const written = path?.filter(isWritten) ?? []
    const identity = written.map(({ from, to, kind }) => `${from.index} ${to.index} ${kind}`).join()
    if (!path || found.has(identity)) continue
    if (found.set(identity, path).size === MAX_PATHS) break
    // Other routes through the insides of a module that is awaited whole would tell nothing new.
    const entersModule = path.findIndex(({ kind }) => kind === 'completion')
    for (const edge of (entersModule < 0 ? path : path.slice(0, entersModule)).filter(isWritten)) {
      if (pending.length < MAX_SEARCHES) pending.push(new Set([...avoided, edge]))
    }
  }
  return [...found.values()].toSorted((a, b) => a.length - b.length)
}
