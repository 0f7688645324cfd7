import type { Position, Range } from '../base/range'
import { counted } from '../base/words'
import type { Edge, Graph, GraphNode } from '../graph/types'
import { isStructural, pathTo, searchFrom } from '../graph/walk'
import { rangeOf } from '../hcl/source'
import { impactOf, type Impact } from '../impact/impact'
import type { RootModel } from '../model/root-model'
import { causeIndexOf, onlyAdds } from '../results/identity'
import { chiefChangesOf, type Change, type PlanResult } from '../results/plan-result'
import { addEdgesAmong, addSources } from './additions'
import { linksOf } from './links'
import { distancesFrom, isBlock, membersOf } from './nodes'
import type { CitedDependency, Direction, GraphScope } from './types'

const MAX_AFFECTED = 150

/** The part of the full graph that a scope covers. */
export interface Subgraph {
  /** Each with its distance from what was asked for. The farthest are folded first. */
  nodes: Map<GraphNode, number>
  /** Missing when every edge between the nodes belongs. */
  edges?: Set<Edge>
  /** Drawn even when values are hidden. */
  pinned: Set<GraphNode>
  notes: string[]
  /** Changes to blocks that the source no longer holds, which are drawn all the same. */
  removed?: Change[]
}

export function subgraphOf(
  model: RootModel,
  plan: PlanResult | undefined,
  scope: GraphScope,
  reach?: (address: string) => Impact,
): Subgraph {
  const { graph } = model
  if (scope.kind === 'overview') return { nodes: new Map(graph.nodes.map((node) => [node, 0])), pinned: new Set(), notes: [] }
  if (scope.kind === 'focus') return around(graph, model.nodeAt(scope.address), scope.direction)
  if (scope.kind === 'finding') return along(graph, scope.links)
  if (scope.kind === 'impact') {
    const { address, defers, mayChange } = reach?.(scope.address) ?? impactOf(model, scope.address, plan?.terraformVersion)
    const steps = [...defers, ...mayChange].slice(0, MAX_AFFECTED).flatMap((affected) => affected.steps)
    const subgraph = along(graph, linksOf(steps))
    const affected = [...defers, ...mayChange].slice(0, MAX_AFFECTED).flatMap((each) => graph.byAddress.get(each.address) ?? [])
    for (const node of affected) if (!subgraph.nodes.has(node) && isBlock(node)) subgraph.nodes.set(node, subgraph.nodes.size)
    const asked = graph.byAddress.get(address)
    if (asked) subgraph.nodes.set(asked, 0)
    if (defers.length + mayChange.length > MAX_AFFECTED) subgraph.notes.push(`Drew the nearest ${MAX_AFFECTED} blocks.`)
    return subgraph
  }
  return plan ? cascade(graph, plan, causeIndexOf(plan, scope.id)) : along(graph, [])
}

function cascade(graph: Graph, plan: PlanResult, cause: number): Subgraph {
  const drawn = plan.causes[cause]
  const changes = drawn ? chiefChangesOf(plan, drawn) : []
  const steps = new Set(changes.flatMap(({ chains }) => chains.flatMap((chain) => (chain.cause === cause ? chain.steps : []))))
  const links = new Map<string, CitedDependency>()
  for (const { edge, ranges } of [...steps].flatMap((index) => plan.steps[index] ?? [])) {
    if (edge && edge.from !== edge.to) links.set(JSON.stringify([edge, ranges]), { ...edge, ranges })
  }
  const subgraph = along(graph, [...links.values()])
  const blocks = [...new Set(changes.flatMap(({ block }) => graph.byAddress.get(block) ?? []))]
  for (const node of blocks) if (!subgraph.nodes.has(node)) subgraph.nodes.set(node, subgraph.nodes.size)
  const outputs = blocks.filter((node) => !isBlock(node))
  for (const node of outputs) subgraph.pinned.add(node)
  // An output that was itself edited has no chain, and would stand alone.
  if (links.size === 0) addSources(subgraph, outputs)
  if (drawn && onlyAdds(drawn)) addEdgesAmong(subgraph, blocks)
  return { ...subgraph, removed: changes.filter(({ block }) => !graph.byAddress.has(block)) }
}

function around(graph: Graph, centre: GraphNode, direction: Direction | 'both'): Subgraph {
  const members = membersOf(graph, centre)
  const directions: Direction[] = direction === 'both' ? ['upstream', 'downstream'] : [direction]
  const nodes = new Map(directions.flatMap((way) => [...distancesFrom(members, way)]))
  return { nodes, pinned: new Set([centre]), notes: [] }
}

function along(graph: Graph, links: CitedDependency[]): Subgraph {
  const routes = links.map((link) => routeOf(graph, link))
  const edges = new Set(routes.flat())
  const pinned = new Set<GraphNode>()
  const linked = links.flatMap(({ from, to }) => [to, from]).flatMap((address) => graph.byAddress.get(address) ?? [])
  const members = [...linked, ...[...edges].flatMap((edge) => [edge.to, edge.from])]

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

/** The cited route, else the direct edges, else the shortest route. Empty when `from` does not wait for `to`: no edge is ever made up. */
export function routeOf(graph: Graph, link: CitedDependency): Edge[] {
  const [from, to] = [graph.byAddress.get(link.from), graph.byAddress.get(link.to)]
  if (!from || !to) return []
  const isCited = (edge: Edge): boolean =>
    isStructural(edge) || edge.origins.some(({ span }) => link.ranges?.some((range) => overlap(range, rangeOf(span))))
  const shortest = (follows?: typeof isCited): Edge[] => pathTo(searchFrom(from.dependencies, follows), to, (node) => node === from)
  const cited = link.ranges ? shortest(isCited) : []
  if (cited.length > 0) return cited
  const direct = from.dependencies.filter((edge) => edge.to === to)
  return direct.length > 0 ? direct : shortest()
}

const isBefore = (a: Position, b: Position): boolean => (a.line - b.line || a.column - b.column) < 0
export const overlap = (a: Range, b: Range): boolean => a.filename === b.filename && isBefore(a.start, b.end) && isBefore(b.start, a.end)
