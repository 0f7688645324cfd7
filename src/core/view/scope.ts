import type { Analysis } from '../analysis/analysis'
import type { Edge, Graph, GraphNode } from '../graph/types'
import { pathTo, searchFrom } from '../graph/walk'
import { counted, distancesFrom, isBlock, membersOf } from './nodes'
import type { Direction, Link, Scope } from './types'

/** The part of the full graph that a scope covers. */
export interface Subgraph {
  /** Each with its distance from what was asked for. The farthest are folded first. */
  nodes: Map<GraphNode, number>
  /** Missing when every edge between the nodes belongs. */
  edges?: Set<Edge>
  /** Drawn even when values are hidden. */
  pinned: Set<GraphNode>
  notes: string[]
}

export function subgraphOf(analysis: Analysis, scope: Scope): Subgraph {
  const { graph } = analysis
  if (scope.kind === 'overview') return { nodes: new Map(graph.nodes.map((node) => [node, 0])), pinned: new Set(), notes: [] }
  if (scope.kind === 'focus') return around(graph, analysis.nodeAt(scope.address), scope.direction)
  if (scope.kind === 'path') return between(graph, analysis.nodeAt(scope.from), analysis.nodeAt(scope.to))
  return along(graph, scope.links, scope.nodes ?? [])
}

function around(graph: Graph, centre: GraphNode, direction: Direction | 'both'): Subgraph {
  const members = membersOf(graph, centre)
  const directions: Direction[] = direction === 'both' ? ['upstream', 'downstream'] : [direction]
  const nodes = new Map(directions.flatMap((way) => [...distancesFrom(members, way)]))
  return { nodes, pinned: new Set([centre]), notes: [] }
}

function between(graph: Graph, one: GraphNode, other: GraphNode): Subgraph {
  const pinned = new Set([one, other])
  const nodes = new Map([...onRoutes(graph, one, other), ...onRoutes(graph, other, one)])
  const notes = nodes.size === 0 ? [`Neither ${one.address} nor ${other.address} waits for the other.`] : []
  for (const end of pinned) nodes.set(end, 0)
  return { nodes, pinned, notes }
}

function* onRoutes(graph: Graph, from: GraphNode, to: GraphNode): Generator<[GraphNode, number]> {
  const toEnd = distancesFrom(membersOf(graph, to), 'downstream')
  for (const [node, distance] of distancesFrom(membersOf(graph, from), 'upstream')) {
    const rest = toEnd.get(node)
    if (rest !== undefined) yield [node, Math.min(distance, rest)]
  }
}

function along(graph: Graph, links: Link[], addresses: string[]): Subgraph {
  const routes = links.map(({ from, to }) => routeOf(graph.byAddress.get(from), graph.byAddress.get(to)))
  const edges = new Set(routes.flat())
  const pinned = new Set(addresses.flatMap((address) => graph.byAddress.get(address) ?? []))
  const linked = links.flatMap(({ from, to }) => [to, from]).flatMap((address) => graph.byAddress.get(address) ?? [])
  const members = [...pinned, ...linked, ...[...edges].flatMap((edge) => [edge.to, edge.from])]

  // An edge needs something to end on, so a value stays visible where a chain ends or has too few blocks to show its shape.
  const waiting = new Set([...edges].map((edge) => edge.from))
  const awaited = new Set([...edges].map((edge) => edge.to))
  const hasBlocks = members.some(isBlock)
  for (const node of linked) {
    if (!isBlock(node) && !node.child && !(hasBlocks && waiting.has(node) && awaited.has(node))) pinned.add(node)
  }

  const lost = routes.filter((route) => route.length === 0).length
  const notes = lost > 0 ? [`Not drawn: ${counted(lost, 'link')} that the source does not hold.`] : []
  return { nodes: new Map([...new Set(members)].map((node, place) => [node, pinned.has(node) ? 0 : place])), edges, pinned, notes }
}

/** The direct edges, else the shortest route. Empty when `from` does not wait for `to`: no edge is ever made up. */
function routeOf(from: GraphNode | undefined, to: GraphNode | undefined): Edge[] {
  if (!from || !to) return []
  const direct = from.dependencies.filter((edge) => edge.to === to)
  return direct.length > 0 ? direct : pathTo(searchFrom(from.dependencies), to, (node) => node === from)
}
