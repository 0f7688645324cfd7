import type { Edge } from '../graph/types'
import { isStructural } from '../graph/walk'
import { rangeOf } from '../hcl/source'
import type { RootModel } from '../model/root-model'
import type { PlanResult } from '../results/plan-result'
import { isBlock, lineageOf, membersOf } from './nodes'
import type { NodeDetails, Steps } from './types'

const MAX_LISTED = 300

export function stepsOf(model: RootModel, edges: Edge[]): Steps {
  return { steps: edges.slice(0, MAX_LISTED).map((edge) => model.stepOf(edge)), total: edges.length }
}

export function detailsOf(model: RootModel, plan: PlanResult | undefined, address: string): NodeDetails {
  const node = model.nodeAt(address)
  const members = membersOf(model.graph, node)
  const inside = new Set(members)
  const blocks = new Set(members.map((member) => member.address))
  const changes = plan?.changes.filter(({ block }) => blocks.has(block)) ?? []

  const crosses = (edge: Edge): boolean => !node.child || inside.has(edge.from) !== inside.has(edge.to)
  const matters = (edge: Edge): boolean => crosses(edge) && !isStructural(edge)
  const own = members.flatMap((member) => member.dependencies).filter(matters)
  // A block waits for the depends_on, count and for_each of every call around it, though nothing in the block says so.
  const inherited = lineageOf(node.module)
    .flatMap((module) => model.graph.byAddress.get(module.address)?.dependencies ?? [])
    .filter((edge) => !isStructural(edge))

  return {
    address: node.address,
    kind: node.kind,
    range: node.declaration ? rangeOf(node.declaration.header) : null,
    opaque: node.child !== undefined && !node.child.definition,
    changes: changes.slice(0, MAX_LISTED),
    changeCount: changes.length,
    dependencies: stepsOf(model, byInterest([...inherited, ...own], 'to')),
    dependents: stepsOf(model, byInterest(members.flatMap((member) => member.dependents).filter(matters), 'from')),
  }
}

/** Edges that lead straight to another block come before those to values, and providers come last. */
function byInterest(edges: Edge[], far: 'from' | 'to'): Edge[] {
  const rankOf = (edge: Edge): number => (edge.kind === 'provider' ? 2 : isBlock(edge[far]) || edge[far].child ? 0 : 1)
  return edges.toSorted((a, b) => rankOf(a) - rankOf(b))
}
