import type { Role, Declaration, ModuleNode } from '../config/types'
import type { Span } from '../hcl/source'

export type NodeKind =
  | 'resource'
  | 'data'
  | 'ephemeral'
  | 'local'
  | 'variable'
  /** `var.v (validation)`, present when a validation rule refers to something other than its variable. */
  | 'validation'
  | 'output'
  /** A module call's start (`module.m`) or its end (`module.m (end)`); see `GraphNode.isEnd`. */
  | 'module'
  | 'provider'
  | 'check'
  | 'action'
  /** `x.y (actions)`: the actions that a resource's `action_trigger` blocks run. */
  | 'trigger'

export type EdgeKind =
  /** Written in an expression. */
  | 'reference'
  | 'depends_on'
  /** From a block to the provider configuration that it uses. */
  | 'provider'
  /** From everything in a module to the module's start, which holds the call's `depends_on`, `count` and `for_each`. */
  | 'containment'
  /** From a module's end to everything in it. */
  | 'completion'
  /** Any other edge that Terraform adds: to a variable's validation, a check's data source, a trigger's resource. */
  | 'implied'

export interface EdgeOrigin {
  span: Span
  role: Role | undefined
  /** The argument that holds the reference, such as `vpc_id`. */
  argument: string | undefined
}

/** `from` waits for `to`. There is one edge for each pair of nodes and kind, and it has at least one origin. */
export interface Edge {
  from: GraphNode
  to: GraphNode
  kind: EdgeKind
  /** Shared with other edges and other graphs. */
  origins: readonly EdgeOrigin[]
}

export interface GraphNode {
  /** The node's place in `Graph.nodes`. */
  index: number
  address: string
  kind: NodeKind
  /** The module that declares the node. For a module's start and end, that is the caller. */
  module: ModuleNode
  /** For a module's start and end: the module called. Its `definition` is missing when it is not installed. */
  child: ModuleNode | undefined
  isEnd: boolean
  /** Missing only for a provider configuration that no block declares. */
  declaration: Declaration | undefined
  dependencies: Edge[]
  dependents: Edge[]
}

export interface Graph {
  nodes: GraphNode[]
  edges: Edge[]
  byAddress: Map<string, GraphNode>
  /** References to things that are not declared. */
  unresolved: Unresolved[]
}

export interface Unresolved {
  from: GraphNode
  span: Span
  /** The address that was sought, such as `module.a.var.x`. */
  target: string
  kind: NodeKind
  role: Role
}

/** How our graph compares with `terraform graph`. Each pair reads "from waits for to". */
export interface GraphVerdict {
  agrees: boolean
  resourceCount: number
  /** Only Terraform has these. Both lists hold the first 50. */
  missing: { from: string; to: string }[]
  /** Only Whyform has these. */
  invented: { from: string; to: string }[]
}
