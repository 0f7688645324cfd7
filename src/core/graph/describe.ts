import type { Span } from '../hcl/source'
import type { Edge, GraphNode, EdgeOrigin } from './types'

/** The address of a node as a user would write it: a module's end is the module. */
export function plainAddress({ address }: GraphNode): string {
  return address.replace(/ \(\w+\)$/, '')
}

function subjectOf(node: GraphNode, origin: EdgeOrigin | undefined): string {
  const address = plainAddress(node)
  if (node.kind === 'validation') return `The validation of ${address}`
  if (node.kind === 'trigger') return `An action trigger of ${address}`
  if (node.kind === 'module') return `Everything in ${address}`
  return origin?.role === 'provisioner' ? `A provisioner of ${address}` : address
}

function describeReference({ from, to }: Edge, origin: EdgeOrigin | undefined): string {
  const subject = subjectOf(from, origin)
  if (to.child && !to.child.definition)
    return `${subject} uses ${to.child.address}, which is not installed, so Whyform cannot see which part`
  const object = to.isEnd ? `${plainAddress(to)} as a whole, and so waits for all of it` : to.address
  if (from.kind === 'module') return `${subject} waits for ${plainAddress(to)}, which the call's ${origin?.argument} uses`
  switch (origin?.role) {
    case 'expansion':
      return `The ${origin.argument} of ${subject} uses ${object}`
    case 'condition':
      return from.kind === 'validation' ? `${subject} uses ${object}` : `A condition of ${subject} uses ${object}`
    case 'replace_triggered_by':
      return `${subject} names ${to.address} in replace_triggered_by`
    case 'import':
      return `The import of ${subject} uses ${object}`
    case 'provider':
      return `The provider key of ${subject} uses ${object}`
    case 'provisioner':
      return `${subject} uses ${object}`
    default:
      if (from.kind === 'variable') return `${subject} is set from ${object}`
      return from.kind === 'local' || from.kind === 'output'
        ? `${subject} uses ${object}`
        : `${origin?.argument} in ${subject} uses ${object}`
  }
}

/** Says in one sentence why `from` waits for `to`. */
export function describeEdge(edge: Edge): string {
  const { from, to, kind } = edge
  const [origin] = edge.origins
  switch (kind) {
    case 'reference':
      return describeReference(edge, origin)
    case 'depends_on':
      return `${subjectOf(from, origin)} waits for ${to.isEnd ? 'everything in ' : ''}${plainAddress(to)}, because of depends_on`
    case 'provider':
      return `${from.address} uses the provider configuration ${to.address}`
    case 'containment':
      return from.isEnd && from.child === to.child
        ? `${to.address} cannot finish before it starts`
        : `${plainAddress(from)} is inside ${to.address}`
    case 'completion':
      return `${plainAddress(from)} includes ${plainAddress(to)}`
    case 'implied':
      return `${subjectOf(from, origin)} waits for ${to.kind === 'validation' ? 'the validation of ' : ''}${plainAddress(to)}`
  }
}

export function spansOf({ origins }: Edge): Span[] {
  return origins.map(({ span }) => span)
}
