import { findPaths } from '../graph/paths'
import type { Edge, GraphNode } from '../graph/types'
import type { RootModel } from '../model/root-model'
import type { PathAnswer } from '../results/answers'

/** The ways in which `first` waits for `last`, shortest first. A module stands for everything in it. */
export function edgePathsBetween(model: RootModel, first: GraphNode, last: GraphNode): Edge[][] {
  const membersOf = (node: GraphNode, other: GraphNode): Set<GraphNode> => {
    const inside = ({ child }: GraphNode, { address }: GraphNode): boolean => child !== undefined && address.startsWith(child.prefix)
    if (!node.child || inside(node, other)) return new Set([node])
    return new Set(model.graph.nodes.filter((each) => each.child === node.child || inside(node, each)))
  }
  return first === last && first.child ? [] : findPaths(membersOf(first, last), membersOf(last, first))
}

/** Why `from` waits for `to`. */
export function pathBetween(model: RootModel, from: string, to: string): PathAnswer {
  const [first, last] = [model.nodeAt(from), model.nodeAt(to)]
  const paths = edgePathsBetween(model, first, last)
  return {
    from: first.address,
    to: last.address,
    depends: paths.length > 0,
    paths: paths.map((edges) => ({ steps: edges.map((edge) => model.stepOf(edge)) })),
  }
}
