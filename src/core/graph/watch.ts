import { atLeast, type Flavour } from '../base/version'
import { targetOf } from '../config/target'
import { blocksOf, type Block } from '../hcl/ast'
import type { Traversal } from '../hcl/traversal'
import type { Edge, GraphNode } from './types'

export interface Release {
  flavour: Flavour
  /** A missing version counts as recent. */
  version: string | undefined
}

/** One reason for which a data source is not read while a managed resource has a pending change. */
export interface Watch {
  rule: 'reference' | 'depends_on' | 'module' | 'borrowed' | 'condition'
  /** From the data source to the watched node. The last edge is the one that does the watching. */
  edges: Edge[]
  target: GraphNode
  /** All that the target waits for is watched too. */
  deep: boolean
  /** The `depends_on` entry names an instance, which only Terraform 1.6 and later watch. */
  indexed: boolean
}

export function conditionsOf({ declaration }: GraphNode): Block[] {
  const lifecycles = declaration && 'body' in declaration ? blocksOf(declaration.body, 'lifecycle') : []
  return lifecycles.flatMap(({ body }) => body.blocks.filter(({ type }) => type === 'precondition' || type === 'postcondition'))
}

function isIndexed({ origins }: Edge): boolean {
  return origins.every(({ span }) => 'root' in span && targetOf(span as Traversal)?.rest[0]?.indexed === true)
}

/** Terraform's rules for what defers a read, most direct first. They are narrower than reachability. */
export function watchesOf(data: GraphNode, { flavour, version }: Release): Watch[] {
  const watchesIndexed = flavour === 'terraform' && atLeast(version, '1.6')
  const borrows = flavour === 'terraform' && atLeast(version, '1.8') && version !== '1.8.0'
  const watches: Watch[] = []
  const add = (rule: Watch['rule'], lead: Edge[], edge: Edge, deep: boolean): void => {
    const indexed = deep && rule !== 'condition' && isIndexed(edge)
    if (!indexed || watchesIndexed) watches.push({ rule, edges: [...lead, edge], target: edge.to, deep, indexed })
  }

  for (const edge of data.dependencies) {
    if (edge.kind !== 'reference' && edge.kind !== 'depends_on') continue
    if (edge.to.kind === 'resource') add(edge.kind, [], edge, false)
    else if (edge.kind === 'depends_on' && edge.to.kind !== 'data' && edge.to.kind !== 'ephemeral') add(edge.kind, [], edge, true)
  }

  // Naming a whole module also takes on that module's own depends_on.
  const heirs = new Map<GraphNode, { lead: Edge[]; borrowed: boolean }>([[data, { lead: [], borrowed: false }]])
  for (const [node, { lead, borrowed }] of heirs) {
    for (const edge of node.dependencies) {
      if (edge.kind === 'depends_on' && node !== data) add(borrowed ? 'borrowed' : 'module', lead, edge, true)
      const toStart =
        borrows && edge.kind === 'reference' && edge.to.isEnd ? edge.to.dependencies.find(({ kind }) => kind === 'containment') : undefined
      if (toStart && !heirs.has(toStart.to)) heirs.set(toStart.to, { lead: [...lead, edge, toStart], borrowed: true })
      if (edge.kind === 'containment' && !heirs.has(edge.to)) heirs.set(edge.to, { lead: [...lead, edge], borrowed })
    }
  }

  if (conditionsOf(data).length > 0) for (const edge of data.dependencies) add('condition', [], edge, true)
  return watches
}
