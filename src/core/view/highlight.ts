import type { Location } from '../base/range'
import { blockAddressOf } from '../config/address'
import type { Edge, GraphNode } from '../graph/types'
import { isStructural } from '../graph/walk'
import type { Span } from '../hcl/source'
import type { RootModel } from '../model/root-model'
import type { Step } from '../results/step'
import type { Place } from './placement'
import type { Projection } from './projection'
import { routeOf } from './scope'
import type { Highlight } from './types'

/** On a reference: the edges that it makes. Elsewhere in a block: all of the block's edges. */
export function highlightAt({ graph, configuration }: RootModel, projection: Projection, at: Location): Highlight {
  const file = configuration.files.get(at.filename)
  if (!file) return { nodes: [], edges: [] }
  const offset = file.offsetAt(at)
  const holds = (span: Span | undefined): boolean => span?.file === file && span.start <= offset && offset <= span.end

  // A module that is called twice has two nodes for each declaration.
  const nodes = graph.nodes.filter((node) => holds(node.declaration?.span))
  const written = graph.edges.filter(
    (edge) => (edge.kind === 'reference' || edge.kind === 'depends_on') && edge.origins.some(({ span }) => holds(span)),
  )
  const places = new Set(nodes.flatMap((node) => projection.placeOf.get(node) ?? []))
  const members = [...nodes, ...[...places].flatMap((place) => (place.node?.child && nodes.includes(place.node) ? place.members : []))]
  const hops = written.length > 0 ? written : members.flatMap((node) => [...node.dependencies, ...node.dependents])
  return { nodes: [...places].map(({ id }) => id), edges: edgesThrough(projection, hops) }
}

export function highlightStep({ graph }: RootModel, projection: Projection, { address, edge, ranges }: Step): Highlight {
  const block = blockAddressOf(address)
  const node = graph.byAddress.get(block)
  return {
    nodes: [(node && projection.placeOf.get(node)?.id) ?? block],
    edges: edge ? edgesThrough(projection, routeOf(graph, { ...edge, ranges })) : [],
  }
}

function edgesThrough(projection: Projection, candidates: Edge[]): string[] {
  const { routes, connections } = projection
  const hops = new Set(candidates.filter((hop) => !isStructural(hop) && routes.includes(hop)))
  const sources = nearestPlaces(projection, hops, 'from')
  const targets = nearestPlaces(projection, hops, 'to')
  return [...connections]
    .filter(([, found]) => sources.has(found.from) && targets.has(found.to) && routes.hopsOf(found).some((hop) => hops.has(hop)))
    .map(([id]) => id)
}

function nearestPlaces({ placeOf }: Projection, hops: Set<Edge>, end: 'from' | 'to'): Set<Place> {
  const places = new Set<Place>()
  const nodes = new Set<GraphNode>([...hops].map((hop) => hop[end]))
  for (const node of nodes) {
    const place = placeOf.get(node)
    if (place) places.add(place)
    else for (const edge of end === 'from' ? node.dependents : node.dependencies) nodes.add(edge[end])
  }
  return places
}
