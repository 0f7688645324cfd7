import type { Declaration, ModuleNode, Role } from '../config/types'
import type { Span } from '../hcl/source'
import type { Edge, EdgeKind, Graph, GraphNode, NodeKind } from './types'

/** Adds nodes, and edges that always have a reason. */
export class GraphBuilder {
  readonly graph: Graph = { nodes: [], edges: [], byAddress: new Map(), unresolved: [] }

  declare(
    address: string,
    kind: NodeKind,
    module: ModuleNode,
    declaration: Declaration | undefined,
    child?: ModuleNode,
    isEnd = false,
  ): GraphNode {
    const { nodes, byAddress } = this.graph
    const node: GraphNode = { index: nodes.length, address, kind, module, child, isEnd, declaration, dependencies: [], dependents: [] }
    nodes.push(node)
    byAddress.set(address, node)
    return node
  }

  find(address: string): GraphNode | undefined {
    return this.graph.byAddress.get(address)
  }

  connect(from: GraphNode, to: GraphNode, kind: EdgeKind, span: Span, role?: Role, argument?: string): void {
    const origin = { span, role, argument }
    // Searching the shorter list keeps a node with thousands of edges from making the build quadratic.
    const candidates = from.dependencies.length < to.dependents.length ? from.dependencies : to.dependents
    for (const edge of candidates) {
      if (edge.from === from && edge.to === to && edge.kind === kind) {
        edge.origins.push(origin)
        return
      }
    }
    const edge: Edge = { from, to, kind, origins: [origin] }
    from.dependencies.push(edge)
    to.dependents.push(edge)
    this.graph.edges.push(edge)
  }
}
