import type { Edge, Graph, GraphNode } from '../graph/types'
import { isStructural } from '../graph/walk'
import { isBlock } from './nodes'
import type { Subgraph } from './scope'

/** Up to how many typed blocks open the modules that hold them. */
const MAX_PINNED = 8

const isWritten = (edge: Edge): boolean => !isStructural(edge) && edge.kind !== 'provider'
const isEnd = (node: GraphNode): boolean => isBlock(node) || node.child !== undefined

/** The edges, with those that carry them on through values, as far as the next blocks or modules on one side. */
function throughValues(starts: Edge[], side: 'from' | 'to', among?: Set<Edge>): Set<Edge> {
  const edges = new Set(starts)
  const seen = new Set<GraphNode>()
  for (const { [side]: node } of edges) {
    if (isEnd(node) || seen.has(node)) continue
    seen.add(node)
    for (const next of side === 'to' ? node.dependencies : node.dependents) if (among ? among.has(next) : isWritten(next)) edges.add(next)
  }
  return edges
}

/** Those of the edges that lead, by way of the others, to a node that is wanted. */
function leadingTo(edges: Set<Edge>, side: 'from' | 'to', isWanted: (node: GraphNode) => boolean): Set<Edge> {
  const ends = [...edges].filter((edge) => isEnd(edge[side]) && isWanted(edge[side]))
  return throughValues(ends, side === 'to' ? 'from' : 'to', edges)
}

function add(subgraph: Subgraph, edges: Iterable<Edge>): void {
  for (const edge of edges) {
    subgraph.edges?.add(edge)
    for (const node of [edge.from, edge.to]) if (!subgraph.nodes.has(node)) subgraph.nodes.set(node, 1)
  }
}

/** New blocks do not cause one another, so no chain holds the edges between them. */
export function addEdgesAmong(subgraph: Subgraph, blocks: GraphNode[]): void {
  const wanted = new Set(blocks)
  const upstream = throughValues(blocks.flatMap(({ dependencies }) => dependencies).filter(isWritten), 'to')
  add(
    subgraph,
    leadingTo(upstream, 'to', (node) => wanted.has(node)),
  )
}

/** Adds the nearest blocks that these nodes read. */
export function addSources(subgraph: Subgraph, nodes: GraphNode[]): void {
  const upstream = throughValues(nodes.flatMap(({ dependencies }) => dependencies).filter(isWritten), 'to')
  add(
    subgraph,
    leadingTo(upstream, 'to', () => true),
  )
}

/** Adds the blocks, modules and edges that `planned` lacks, with the blocks at the ends of those edges. */
export function addTyped(subgraph: Subgraph, graph: Graph, planned: Graph): void {
  if (graph === planned) return
  const nodes: GraphNode[] = []
  const edges: Edge[] = []
  for (const node of graph.nodes) {
    const old = planned.byAddress.get(node.address)?.dependencies
    if (!old && isEnd(node) && !node.isEnd) nodes.push(node)
    const isSame = (edge: Edge, other: Edge | undefined): boolean => edge.to.address === other?.to.address && edge.kind === other.kind
    for (const [at, edge] of node.dependencies.entries()) {
      if (isWritten(edge) && !isSame(edge, old?.[at]) && !old?.some((other) => isSame(edge, other))) edges.push(edge)
    }
  }
  const upstream = leadingTo(throughValues(edges, 'to'), 'to', () => true)
  const joining = edges.filter((edge) => upstream.has(edge))
  const downstream = leadingTo(throughValues(joining, 'from'), 'from', () => true)
  const whole = joining.filter((edge) => downstream.has(edge))
  add(subgraph, [...throughValues(whole, 'to', upstream), ...downstream])
  for (const node of nodes) subgraph.nodes.set(node, 0)
  const typed = nodes.filter(({ module }) => !module.parent || planned.byAddress.has(module.address))
  if (typed.length <= MAX_PINNED) for (const node of typed) subgraph.pinned.add(node)
  if (nodes.length + whole.length > 0) subgraph.notes.push('Includes the blocks and edges added since the plan.')
}
