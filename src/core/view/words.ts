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
