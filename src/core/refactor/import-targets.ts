import type { Configuration, ModuleDefinition } from '../config/types'
import { attributeOf, type Expression } from '../hcl/ast'
import { textOf, type Span } from '../hcl/source'

/** The part of an `import` block's `to` that names a block, and the step that follows it. */
export interface ImportTarget {
  /** From the start of the address. */
  name: Span
  /** Where the address within the block's own module begins. */
  ownStart: number
  next: Expression | undefined
  isInOwnModule: boolean
}

/** An address without its keys, computed or not. */
function keyless(node: Expression): string {
  if (node.kind === 'index') return keyless(node.source)
  return node.kind === 'get' ? `${keyless(node.source)}.${node.name}` : textOf(node)
}

/** The imports into the block that has `key` in a module, wherever that is called. */
export function importTargets({ root, modules }: Configuration, definition: ModuleDefinition, key: string): ImportTarget[] {
  const addresses = new Set(modules.flatMap((module) => (module.definition === definition ? module.prefix + key : [])))
  return root.definition.imports.flatMap(({ body }) => {
    let next: Expression | undefined
    for (let node = attributeOf(body, 'to')?.expression; node?.kind === 'get' || node?.kind === 'index'; next = node, node = node.source) {
      if (node.kind === 'get' && addresses.has(keyless(node)))
        return [{ name: node, ownStart: node.end - key.length, next, isInOwnModule: definition === root.definition }]
    }
    return []
  })
}
