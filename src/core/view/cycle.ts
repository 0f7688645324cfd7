import type { Graph, GraphNode } from '../graph/types'
import { isStructural, pathTo, searchFrom } from '../graph/walk'
import { rangeOf, type Span } from '../hcl/source'
import type { RootModel } from '../model/root-model'
import { arcThrough, ArcView, nodeOf, type Arc } from './arcs'
import { strongestKind } from './routes'
import { overlap, routeOf } from './scope'
import type { CitedDependency, Dependency } from './types'

/** Nothing in a cycle is hidden or boxed, because any hop may be the one to cut. */
export function cycleView(model: RootModel, links: CitedDependency[]): ArcView {
  const { graph } = model
  const arcs = [...links.map((link) => arcOf(graph, link)), ...joinsOf(graph, links)]
  const addresses = new Set(arcs.flatMap(({ edge }) => [edge.from, edge.to]))
  const isOrdered = arcs.some(({ edge }) => edge.kind === 'ordering')
  return new ArcView(model, arcs, {
    nodes: [...addresses].map((address) => nodeOf(graph, address)),
    notes: isOrdered ? ['No expression makes an amber arrow.'] : [],
    hints: isOrdered ? ['Click it to see how the state or Terraform does.'] : [],
  })
}

function arcOf(graph: Graph, link: CitedDependency): Arc {
  const { from, to, ranges = [] } = link
  const isCited = (span: Span | undefined): boolean => span !== undefined && ranges.some((range) => overlap(range, rangeOf(span)))
  const hops = routeOf(graph, link)
  if (hops.some(({ origins }) => origins.some(({ span }) => isCited(span)))) return arcThrough(link, hops, strongestKind(hops))
  // The graph omits a block's references to itself. Any other link that it lacks can cite only a block's header.
  const isWritten = from === to && ranges.length > 0 && !isCited(graph.byAddress.get(from)?.declaration?.header)
  return arcThrough(link, [], isWritten ? 'reference' : 'ordering')
}

/** Being inside a module takes no line of source, so the steps may leave it out. These arrows close the gaps. */
function joinsOf(graph: Graph, links: Dependency[]): Arc[] {
  const waiting = new Set(links.map(({ from }) => from))
  const awaited = new Set(links.map(({ to }) => to))
  const looseOf = (ends: Set<string>, others: Set<string>): GraphNode[] =>
    [...ends].flatMap((address) => (others.has(address) ? [] : (graph.byAddress.get(address) ?? [])))
  return looseOf(awaited, waiting).flatMap((from) => {
    const search = searchFrom(from.dependencies.filter(isStructural), isStructural)
    const routes = looseOf(waiting, awaited).map((to) => ({ to, hops: pathTo(search, to, (node) => node === from) }))
    const [nearest] = routes.filter(({ hops }) => hops.length > 0).toSorted((a, b) => a.hops.length - b.hops.length)
    return nearest ? [arcThrough({ from: from.address, to: nearest.to.address }, nearest.hops, 'implied')] : []
  })
}
