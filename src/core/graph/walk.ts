import type { Edge, GraphNode } from './types'

function reach(starts: Iterable<GraphNode>, neighboursOf: (node: GraphNode) => GraphNode[]): Set<GraphNode> {
  const reached = new Set(starts)
  for (const node of reached) for (const neighbour of neighboursOf(node)) reached.add(neighbour)
  return reached
}

/** The given nodes and all that they wait for. */
export function upstreamOf(nodes: Iterable<GraphNode>): Set<GraphNode> {
  return reach(nodes, (node) => node.dependencies.map(({ to }) => to))
}

/** The given nodes and all that wait for them. */
export function downstreamOf(nodes: Iterable<GraphNode>): Set<GraphNode> {
  return reach(nodes, (node) => node.dependents.map(({ from }) => from))
}

/** For each node reached, the edge by which a shortest path arrives. A start is absent unless a loop returns to it. */
export type Arrivals = Map<GraphNode, Edge>

/** Searches breadth first, beginning with the given edges. */
export function searchFrom(first: Iterable<Edge>, follows: (edge: Edge) => boolean = () => true): Arrivals {
  const arrivals: Arrivals = new Map()
  for (const edge of first) if (!arrivals.has(edge.to) && follows(edge)) arrivals.set(edge.to, edge)
  for (const node of arrivals.keys()) {
    for (const edge of node.dependencies) if (!arrivals.has(edge.to) && follows(edge)) arrivals.set(edge.to, edge)
  }
  return arrivals
}

/** The edges that lead to `goal`, from the first edge whose source satisfies `isStart`. */
export function pathTo(arrivals: Arrivals, goal: GraphNode, isStart: (node: GraphNode) => boolean): Edge[] {
  const path: Edge[] = []
  for (let edge = arrivals.get(goal); edge; edge = isStart(edge.from) ? undefined : arrivals.get(edge.from)) path.push(edge)
  return path.toReversed()
}

export function isResource({ kind }: GraphNode): boolean {
  return kind === 'resource' || kind === 'data' || kind === 'ephemeral'
}

/** An edge that only ties a module's start and end to what it holds. No line of source makes it. */
export function isStructural({ kind }: Edge): boolean {
  return kind === 'containment' || kind === 'completion'
}
