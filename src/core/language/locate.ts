import type { Location } from '../base/range'
import type { Edge, GraphNode } from '../graph/types'
import { attributeOf } from '../hcl/ast'
import type { Span } from '../hcl/source'
import type { RootModel } from '../model/root-model'

/** What a place in a file stands for: one node for each call of the file's module. */
export interface Mention {
  span: Span
  nodes: GraphNode[]
}

export function isWritten({ kind }: Edge): boolean {
  return kind === 'reference' || kind === 'depends_on' || kind === 'provider'
}

/** The innermost reference, module argument, variable assignment or declaration header at a place. */
export function mentionAt({ configuration, inputs, graph }: RootModel, at: Location): Mention | undefined {
  const file = configuration.files.get(at.filename) ?? inputs.files.find(({ name }) => name === at.filename)
  if (!file) return undefined
  const offset = file.offsetAt(at)
  let best: Mention | undefined
  const offer = (span: Span | undefined, node: GraphNode): void => {
    if (span?.file !== file || offset < span.start || offset > span.end) return
    if (!best || span.end - span.start < best.span.end - best.span.start) best = { span, nodes: [node] }
    else if (span.start === best.span.start && !best.nodes.includes(node)) best.nodes.push(node)
  }
  for (const node of graph.nodes) {
    if (!node.isEnd && node.kind !== 'validation' && node.kind !== 'trigger') offer(node.declaration?.header, node)
    if (node.child?.call && !node.isEnd) offer(attributeOf(node.child.call.body, 'source'), node)
    if (node.kind === 'variable') for (const span of assignmentsOf(node, inputs)) offer(span, node)
    for (const edge of node.dependencies) {
      if (isWritten(edge)) for (const { span } of edge.origins) if (span !== node.declaration?.header) offer(span, edge.to)
    }
  }
  return best
}

/** The names of the arguments that give a variable its value: in its module's call, or in `.tfvars` files. */
export function assignmentsOf({ module, declaration }: GraphNode, inputs: RootModel['inputs']): Span[] {
  const name = declaration?.name ?? ''
  if (module.call) return [attributeOf(module.call.body, name)?.nameSpan ?? []].flat()
  return (inputs.assignments.get(name) ?? []).flatMap((assignment) => (assignment.kind === 'file' ? assignment.attribute.nameSpan : []))
}
