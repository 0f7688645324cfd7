import type { Flavour } from '../base/version'
import type { Reference } from '../config/references'
import { outputNameOf, targetOf } from '../config/target'
import type { ModuleNode } from '../config/types'
import type { GraphBuilder } from './builder'
import type { GraphNode } from './types'

/** Connects `from` to what a reference that is written in `scope` names. */
export function linkReference(
  builder: GraphBuilder,
  from: GraphNode,
  scope: ModuleNode,
  { traversal, role, argument }: Reference,
  flavour: Flavour,
): void {
  const target = targetOf(traversal)
  if (!target) return
  const unresolved = (address: string, kind: GraphNode['kind']): void => {
    builder.graph.unresolved.push({ from, span: traversal, target: address, kind, role })
  }
  const address = scope.prefix + target.key
  let to = builder.find(address)
  if (!to) return unresolved(address, target.kind)

  if (to.child) {
    const name = outputNameOf(target)
    const output = name === undefined ? undefined : builder.find(`${address}.output.${name}`)
    if (name !== undefined && !output && to.child.definition) {
      const isDottedKey =
        role !== 'depends_on' && !target.rest[0]?.indexed && to.child.call?.body.attributes.some((each) => each.name === 'for_each')
      if (!isDottedKey) unresolved(`${address}.output.${name}`, 'output')
      // Terraform falls back to the whole module; OpenTofu makes no edge.
      if (flavour === 'tofu') return
    }
    to = output ?? builder.find(`${address} (end)`) ?? to
  }
  // A block that names itself is an error of its own, but a local that does so is a cycle.
  if (to === from && from.kind !== 'local') return
  builder.connect(from, to, role === 'depends_on' ? 'depends_on' : 'reference', traversal, role, argument)

  const validation = to.kind === 'variable' ? builder.find(`${address} (validation)`) : undefined
  if (validation && validation !== from) builder.connect(from, validation, 'implied', traversal, role, argument)
}
