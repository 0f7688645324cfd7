import type { Location } from '../base/range'
import { blockAddressOf } from '../config/address'
import type { Edge, Graph, GraphNode } from '../graph/types'
import { isStructural, pathTo, searchFrom } from '../graph/walk'
import { rangeOf, type Span } from '../hcl/source'
import type { RootModel } from '../model/root-model'
import type { Step } from '../results/step'
import { stepsOf } from './details'
import { strongestKind } from './routes'
import { overlap, routeOf } from './scope'
import type { CitedDependency, Highlight, Dependency, Steps, View, ViewEdge, ViewNode } from './types'
import { nameOf } from './words'

interface Arc {
  edge: ViewEdge
  /** Empty when the graph does not hold the link. */
  hops: Edge[]
}

const idOf = ({ from, to }: Dependency): string => `${from} → ${to}`

/** A cycle, with one arrow for each step. Nothing is hidden or boxed, because any hop may be the one to cut. */
export class CycleView {
  readonly view: View
  readonly #model: RootModel
  readonly #arcs: Map<string, Arc>

  constructor(model: RootModel, links: CitedDependency[]) {
    const { graph } = model
    const arcs = [...links.map((link) => arcOf(graph, link)), ...joinsOf(graph, links)]
    this.#model = model
    this.#arcs = new Map(arcs.map((arc) => [arc.edge.id, arc]))
    const edges = [...this.#arcs.values()].map(({ edge }) => edge)
    const addresses = new Set(edges.flatMap(({ from, to }) => [from, to]))
    const isOrdered = edges.some(({ kind }) => kind === 'ordering')
    const notes = isOrdered ? ['No expression makes an amber arrow.'] : []
    const hints = isOrdered ? ['Click it to see how the state or Terraform does.'] : []
    this.view = { nodes: [...addresses].map((address) => nodeOf(graph, address)), edges, notes, hints }
  }

  hopsOf(id: string): Steps | null {
    const arc = this.#arcs.get(id)
    return arc ? stepsOf(this.#model, arc.hops) : null
  }

  highlight(at: Location | Step): Highlight {
    if ('address' in at) return { nodes: [at.edge?.from ?? blockAddressOf(at.address)], edges: at.edge ? [idOf(at.edge)] : [] }
    const file = this.#model.configuration.files.get(at.filename)
    const offset = file?.offsetAt(at) ?? 0
    const isUnderCursor = (hop: Edge): boolean =>
      !isStructural(hop) && hop.origins.some(({ span }) => span.file === file && span.start <= offset && offset <= span.end)
    const edges = [...this.#arcs.values()].filter(({ hops }) => hops.some(isUnderCursor)).map(({ edge }) => edge)
    return { nodes: edges.map(({ from }) => from), edges: edges.map(({ id }) => id) }
  }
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

function arcThrough({ from, to }: Dependency, hops: Edge[], kind: ViewEdge['kind']): Arc {
  const span = hops[0]?.origins[0]?.span
  return { hops, edge: { id: idOf({ from, to }), from, to, kind, count: null, range: span ? rangeOf(span) : null } }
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

function nodeOf(graph: Graph, id: string): ViewNode {
  const node = graph.byAddress.get(id)
  const common = { id, parent: null, actions: {}, pinned: false }
  if (!node) {
    const cut = id.lastIndexOf('.')
    return { ...common, kind: 'resource', shape: 'removed', name: id.slice(cut + 1), caption: id.slice(0, Math.max(cut, 0)) }
  }
  const { kind, child, module } = node
  if (child) return { ...common, kind, shape: 'block', name: child.address, caption: node.isEnd ? 'end of' : 'start of' }
  const { name, caption } = nameOf(node)
  if (!module.parent) return { ...common, kind, shape: 'block', name, caption }
  return {
    ...common,
    kind,
    shape: 'block',
    name: kind === 'provider' ? `provider ${name}` : id.slice(module.prefix.length),
    caption: module.address,
  }
}
