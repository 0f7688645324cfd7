import type { Location } from '../base/range'
import { blockAddressOf } from '../config/address'
import type { Edge, Graph } from '../graph/types'
import { isStructural } from '../graph/walk'
import { rangeOf } from '../hcl/source'
import type { RootModel } from '../model/root-model'
import type { Step } from '../results/step'
import { stepsOf } from './details'
import type { Dependency, Highlight, Steps, View, ViewEdge, ViewNode } from './types'
import { nameOf } from './words'

export interface Arc {
  edge: ViewEdge
  /** Empty when the graph does not hold the link. */
  hops: Edge[]
}

const idOf = ({ from, to }: Dependency): string => `${from} → ${to}`

/** A view with one arrow for each step of a story, such as a cycle or a route. */
export class ArcView {
  readonly view: View
  readonly #model: RootModel
  readonly #arcs: Map<string, Arc>

  constructor(model: RootModel, arcs: Arc[], rest: Omit<View, 'edges'>) {
    this.#model = model
    this.#arcs = new Map(arcs.map((arc) => [arc.edge.id, arc]))
    this.view = { ...rest, edges: [...this.#arcs.values()].map(({ edge }) => edge) }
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

export function arcThrough({ from, to }: Dependency, hops: Edge[], kind: ViewEdge['kind']): Arc {
  const span = hops[0]?.origins[0]?.span
  return { hops, edge: { id: idOf({ from, to }), from, to, kind, count: null, range: span ? rangeOf(span) : null } }
}

/** A node that stands in no box, and so names its own module. */
export function nodeOf(graph: Graph, id: string): ViewNode {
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
