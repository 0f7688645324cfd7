import { append } from '../base/collections'
import type { Edge, Graph, GraphNode } from '../graph/types'
import { isStructural } from '../graph/walk'
import { lineageOf } from './nodes'
import type { Place, Placement } from './placement'
import type { Subgraph } from './scope'
import type { ViewEdgeKind } from './types'

/** Everything that makes one place wait for another, by routes of one kind. */
export interface Connection {
  from: Place
  to: Place
  kind: ViewEdgeKind
  /** The hop to show first: the `depends_on` entry if there is one, else the waiting block's own expression. */
  main: Edge
}

/** A hidden node, as reached by a route of one kind. Sharing these is what keeps stacked diamonds linear. */
interface Waypoint {
  node: GraphNode
  kind: ViewEdgeKind
  main: Edge | undefined
  arrivals: Arrival[]
}

interface Arrival {
  hop: Edge
  after: Waypoint
  /** When the walk met the hop. */
  order: number
}

/** A route takes the kind of its strongest hop. */
const KINDS: ViewEdgeKind[] = ['reference', 'implied', 'provider', 'depends_on']

export function strongestKind(hops: Edge[]): ViewEdgeKind {
  return KINDS.findLast((kind) => hops.some((hop) => hop.kind === kind)) ?? 'implied'
}

export class Routes {
  readonly #graph: Graph
  readonly #subgraph: Subgraph
  readonly #placeOf: Placement['placeOf']

  constructor(graph: Graph, subgraph: Subgraph, { placeOf }: Placement) {
    this.#graph = graph
    this.#subgraph = subgraph
    this.#placeOf = placeOf
  }

  /** Walks from a place, through hidden nodes only, to the places that it waits for. */
  from(source: Place): Map<Connection, Arrival[]> {
    const found = new Map<string, Connection>()
    const arrivals = new Map<Connection, Arrival[]>()
    const waypoints = new Map<number, Waypoint>()
    const pending = source.members.map((node): Waypoint => ({ node, kind: 'reference', main: undefined, arrivals: [] })).toReversed()
    let order = 0
    for (let after = pending.pop(); after; after = pending.pop()) {
      const next: Waypoint[] = []
      for (const hop of after.node.dependencies) {
        if (!this.#travels(hop, after)) continue
        const kind: ViewEdgeKind = KINDS.findLast((candidate) => candidate === hop.kind || candidate === after.kind) ?? after.kind
        const main = kind === after.kind ? (after.main ?? hop) : hop
        const arrival = { hop, after, order: order++ }
        const to = this.#placeOf.get(hop.to)
        if (to) {
          if (to === source && staysInside(source, hop)) continue
          const key = `${kind} ${to.id}`
          const connection = found.get(key) ?? { from: source, to, kind, main }
          found.set(key, connection)
          append(arrivals, connection, arrival)
          continue
        }
        const key = hop.to.index * KINDS.length + KINDS.indexOf(kind)
        const known = waypoints.get(key)
        if (known) known.arrivals.push(arrival)
        else {
          const waypoint = { node: hop.to, kind, main, arrivals: [arrival] }
          waypoints.set(key, waypoint)
          next.push(waypoint)
        }
      }
      for (const waypoint of next.toReversed()) pending.push(waypoint)
    }
    return withoutWhatBoxesShow(source, arrivals)
  }

  /** Each hop once, starting at the waiting end. */
  hopsOf({ from, to, kind }: Connection): Edge[] {
    const last = [...this.from(from)].find(([found]) => found.to === to && found.kind === kind)?.[1]
    const arrivals = new Set(last)
    const seen = new Set<Waypoint>()
    for (const { after } of arrivals) {
      if (seen.has(after)) continue
      seen.add(after)
      for (const arrival of after.arrivals) arrivals.add(arrival)
    }
    return [...new Set([...arrivals].toSorted((a, b) => a.order - b.order).map(({ hop }) => hop))]
  }

  includes(hop: Edge): boolean {
    const { nodes, edges } = this.#subgraph
    return edges ? edges.has(hop) : nodes.has(hop.from) && nodes.has(hop.to)
  }

  #travels(hop: Edge, after: Waypoint): boolean {
    if (!this.includes(hop)) return false
    if (!isStructural(hop)) return true
    // Whoever reads a module's hidden output also waits for the call's depends_on, count and for_each.
    const calls = after.main ? lineageOf(hop.from.module).map((module) => this.#graph.byAddress.get(module.address)) : []
    return calls.some((start) => start?.dependencies.some((edge) => !isStructural(edge) && this.includes(edge)))
  }
}

/** Edges within a closed module or a fold are not drawn. A call that waits for its own module is a cycle, and is. */
function staysInside(source: Place, hop: Edge): boolean {
  return source.shape !== 'block' && !(source.shape === 'expanded' && hop.kind !== 'containment')
}

/** Drops an edge that only leads to a module's start when its source is in that box, or already waits for something in it. */
function withoutWhatBoxesShow(source: Place, arrivals: Map<Connection, Arrival[]>): Map<Connection, Arrival[]> {
  const entered = new Set<Place>()
  for (const place of [source, ...[...arrivals.keys()].map(({ to }) => to)]) {
    for (let box = place.parent; box && !entered.has(box); box = box.parent) entered.add(box)
  }
  return new Map([...arrivals].filter(([{ to }, last]) => !(entered.has(to) && last.every(({ hop }) => isStructural(hop)))))
}
