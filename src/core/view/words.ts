import type { GraphNode } from '../graph/types'
import type { ViewNode } from './types'

/** `provider["host/namespace/aws"].east` reads better as `aws.east`. */
export function providerNameOf(address: string): string {
  return address.replace(/^provider\["(?:[^"]*\/)?([^"]*)"\]/, '$1')
}

/** How a block or a value is labelled within its own module. */
export function nameOf({ address, module, declaration, kind }: GraphNode): Pick<ViewNode, 'name' | 'caption'> {
  const name = address.slice(module.prefix.length)
  if (declaration && 'type' in declaration && name === declaration.key) {
    return { name: declaration.name, caption: name.slice(0, -declaration.name.length - 1) }
  }
  return { name: kind === 'provider' ? providerNameOf(name) : name, caption: kind }
}

const MAX_TYPES = 12

/** The types of the resources among some blocks, the most connected first, without the prefix of the first one's provider. */
export function typesAmong(blocks: GraphNode[]): string[] {
  const weights = new Map<string, number>()
  for (const { kind, declaration, dependencies, dependents } of blocks) {
    if (kind !== 'resource' || !declaration || !('type' in declaration)) continue
    weights.set(declaration.type, Math.max(weights.get(declaration.type) ?? 0, dependencies.length + dependents.length))
  }
  const types = [...weights]
    .toSorted(([, a], [, b]) => b - a)
    .slice(0, MAX_TYPES)
    .map(([type]) => type)
  const prefix = /^[^_]*_/.exec(types[0] ?? '')?.[0] ?? ''
  return types.map((type) => (types.length > 1 && type.startsWith(prefix) ? type.slice(prefix.length) : type))
}
