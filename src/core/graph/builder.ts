import type { ResolvedProvider } from '../config/providers'
import type { Declaration, ModuleNode } from '../config/types'
import type { Links, Port } from './links'
import { addressesOf, membersOf, type Member } from './members'
import type { Edge, EdgeKind, EdgeOrigin, Graph, GraphNode, NodeKind } from './types'

/** One module's members, and the node of each. */
export interface Section {
  module: ModuleNode
  members: Member[]
  nodes: GraphNode[]
}

/** Stands for a node's edges until the graph is finished. */
const PENDING: Edge[] = []

/** Adds nodes, and edges that always have a reason. */
export class GraphBuilder {
  readonly graph: Graph = { nodes: [], edges: [], byAddress: new Map(), unresolved: [] }
  readonly sections: Section[] = []
  readonly providers: GraphNode[] = []
  readonly #nodesIn = new Map<ModuleNode, GraphNode[]>()
  /** The first `#indexed` edges. Few graphs need it. */
  readonly #outgoing: Edge[][] = []
  #indexed = 0

  declareMembers(module: ModuleNode): void {
    if (!module.definition) return
    const members = membersOf(module.definition)
    const addresses = addressesOf(members, module.prefix)
    const nodes = members.list.map(({ index, kind, declaration, isEnd }) => {
      const child = kind === 'module' ? module.children.get(declaration.name) : undefined
      return this.#declare(addresses[index] as string, kind, module, declaration, child, isEnd)
    })
    this.sections.push({ module, members: members.list, nodes })
    this.#nodesIn.set(module, nodes)
  }

  /** A configuration becomes a node when it is first asked for. */
  provider({ address, module, block }: ResolvedProvider): GraphNode {
    let node = this.graph.byAddress.get(address)
    if (!node) this.providers.push((node = this.#declare(address, 'provider', module, block, undefined, false)))
    return node
  }

  /** Makes the edges for links that are written in `module`. */
  link(module: ModuleNode, { links, unresolved }: Links, how: 'add' | 'merge'): void {
    const own = this.#nodesIn.get(module) ?? []
    const nodeAt = (port: Port): GraphNode =>
      (typeof port === 'number' ? own[port] : this.graph.byAddress.get(module.prefix + port)) as GraphNode
    for (const { from, to, kind, origins } of links) {
      if (how === 'add') this.add(nodeAt(from), nodeAt(to), kind, origins)
      else this.merge(nodeAt(from), nodeAt(to), kind, origins)
    }
    for (const each of unresolved) this.graph.unresolved.push({ ...each, from: nodeAt(each.from), target: module.prefix + each.target })
  }

  /** For an edge that cannot be there yet. */
  add(from: GraphNode, to: GraphNode, kind: EdgeKind, origins: readonly EdgeOrigin[]): void {
    this.graph.edges.push({ from, to, kind, origins })
  }

  /** For one that may be, which then gains these reasons. */
  merge(from: GraphNode, to: GraphNode, kind: EdgeKind, origins: readonly EdgeOrigin[]): void {
    const edge = this.#edgesFrom(from)?.find((each) => each.to === to && each.kind === kind)
    if (edge) edge.origins = edge.origins.concat(origins)
    else this.add(from, to, kind, origins)
  }

  /** Gives each node its edges, in arrays of their exact size: growing them would take a third of the graph's memory. */
  finish(): Graph {
    const { nodes, edges } = this.graph
    const [outgoing, incoming] = [new Int32Array(nodes.length), new Int32Array(nodes.length)]
    const step = (counts: Int32Array, { index }: GraphNode, by: number): number => (counts[index] = (counts[index] ?? 0) + by)
    for (const { from, to } of edges) {
      step(outgoing, from, 1)
      step(incoming, to, 1)
    }
    for (const node of nodes) {
      node.dependencies = Array<Edge>(outgoing[node.index] ?? 0)
      node.dependents = Array<Edge>(incoming[node.index] ?? 0)
    }
    for (let at = edges.length - 1; at >= 0; at--) {
      const edge = edges[at] as Edge
      edge.from.dependencies[step(outgoing, edge.from, -1)] = edge
      edge.to.dependents[step(incoming, edge.to, -1)] = edge
    }
    return this.graph
  }

  #edgesFrom({ index }: GraphNode): Edge[] | undefined {
    for (const edge of this.graph.edges.slice(this.#indexed)) (this.#outgoing[edge.from.index] ??= []).push(edge)
    this.#indexed = this.graph.edges.length
    return this.#outgoing[index]
  }

  #declare(
    address: string,
    kind: NodeKind,
    module: ModuleNode,
    declaration: Declaration | undefined,
    child: ModuleNode | undefined,
    isEnd: boolean,
  ): GraphNode {
    const { nodes, byAddress } = this.graph
    const node: GraphNode = {
      index: nodes.length,
      address,
      kind,
      module,
      child,
      isEnd,
      declaration,
      dependencies: PENDING,
      dependents: PENDING,
    }
    nodes.push(node)
    byAddress.set(address, node)
    return node
  }
}
