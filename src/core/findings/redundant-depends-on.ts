import { targetOf } from '../config/target'
import type { GraphNode, EdgeOrigin } from '../graph/types'
import { rangeOf } from '../hcl/source'
import type { Traversal } from '../hcl/traversal'
import type { RootModel } from '../model/root-model'
import type { Finding } from '../results/finding'

/** During apply, a reference to one instance waits for that instance alone, where `depends_on` may wait for more. */
function waitsForEveryInstance({ span, role }: EdgeOrigin): boolean {
  const first = targetOf(span as Traversal)?.rest[0]
  return (role === 'argument' || role === 'expansion') && !first?.indexed && typeof first?.key !== 'number'
}

/** Only between two managed resources is `depends_on` nothing but order. Elsewhere it also decides when data is read. */
function redundantIn(model: RootModel, { address, dependencies }: GraphNode): Finding[] {
  const entries = dependencies.filter(({ kind, to }) => kind === 'depends_on' && to.kind === 'resource')
  if (entries.length === 0) return []
  const references = new Map(dependencies.filter(({ kind }) => kind === 'reference').map(({ to, origins }) => [to, origins]))
  return entries.flatMap(({ to, origins }) => {
    const reference = references.get(to)?.find(waitsForEveryInstance)
    if (!reference) return []
    return origins.map(({ span }): Finding => ({
      rule: 'redundant-depends-on',
      severity: 'info',
      summary: `${address} already waits for ${to.address} without depends_on`,
      advice: 'Delete the entry. The order stays the same.',
      range: rangeOf(span),
      subject: address,
      steps: [
        model.step(address, `${reference.argument} uses ${to.address}, which makes ${address} wait for it`, [reference.span]),
        model.step(address, 'This depends_on entry asks for the same', [span]),
      ],
    }))
  })
}

export function redundantDependsOn(model: RootModel): Finding[] {
  return model.graph.nodes.flatMap((node) => (node.kind === 'resource' && !node.module.installed ? redundantIn(model, node) : []))
}
