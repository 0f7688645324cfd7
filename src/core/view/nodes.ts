import type { ModuleNode } from '../config/types'
import type { Graph, GraphNode } from '../graph/types'
import type { Direction } from './types'

/** A block that acts on the world, as opposed to a value that only carries a dependency along. */
export function isBlock({ kind }: GraphNode): boolean {
  return kind === 'resource' || kind === 'data' || kind === 'ephemeral' || kind === 'action' || kind === 'check'
}

/** The module whose box holds the node. A module's start and end belong to its own box. */
export function boxOf(node: GraphNode): ModuleNode {
  return node.child ?? node.module
}

/** The module and those around it, innermost first, without the root. */
export function lineageOf(module: ModuleNode): ModuleNode[] {
  const lineage: ModuleNode[] = []
  for (let at = module; at.parent; at = at.parent) lineage.push(at)
  return lineage
}

function isWithin(inner: ModuleNode, outer: ModuleNode): boolean {
  return inner.prefix.startsWith(outer.prefix)
}

/** What an address means to a user: a module is everything in it. */
export function membersOf(graph: Graph, node: GraphNode): GraphNode[] {
  const { child } = node
  return child ? graph.nodes.filter((other) => isWithin(boxOf(other), child)) : [node]
}

/** Every node that the starts lead to, with the number of edges on the shortest way there. */
export function distancesFrom(starts: GraphNode[], direction: Direction): Map<GraphNode, number> {
  const distances = new Map(starts.map((start) => [start, 0]))
  for (const [node, distance] of distances) {
    for (const edge of direction === 'upstream' ? node.dependencies : node.dependents) {
      const next = direction === 'upstream' ? edge.to : edge.from
      if (!distances.has(next)) distances.set(next, distance + 1)
    }
  }
  return distances
}

/** The id of the fold that holds a module's blocks without instances. */
export const unusedFoldOf = (module: string): string => `${module}.(unused)`
