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

/** Adds nodes, and edges that always have a reason. */
export class GraphBuilder {
  readonly graph: Graph = { nodes: [], edges: [], byAddress: new Map(), unresolved: [] }
  readonly sections: Section[] = []
  readonly providers: GraphNode[] = []
  readonly #nodesIn = new Map<ModuleNode, GraphNode[]>()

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
    const edge: Edge = { from, to, kind, origins }
    from.dependencies.push(edge)
    to.dependents.push(edge)
    this.graph.edges.push(edge)
  }

  /** For one that may be, which then gains these reasons. */
  merge(from: GraphNode, to: GraphNode, kind: EdgeKind, origins: readonly EdgeOrigin[]): void {
    // Searching the shorter list keeps a node with thousands of edges from making the build quadratic.
    const candidates = from.dependencies.length < to.dependents.length ? from.dependencies : to.dependents
    const edge = candidates.find((each) => each.from === from && each.to === to && each.kind === kind)
    if (edge) edge.origins = edge.origins.concat(origins)
    else this.add(from, to, kind, origins)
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
    const node: GraphNode = { index: nodes.length, address, kind, module, child, isEnd, declaration, dependencies: [], dependents: [] }
    nodes.push(node)
    byAddress.set(address, node)
    return node
  }
}
