import { providerSource } from '../config/providers'
import type { Configuration, ModuleNode, ProviderBlock } from '../config/types'
import type { GraphNode } from '../graph/types'
import { isResource } from '../graph/walk'
import type { RootModel } from '../model/root-model'

/** A configuration that belongs to one call of a child module, rather than standing in for one that is passed in. */
export interface ChildProvider {
  /** Spelled as in state. */
  address: string
  module: ModuleNode
  block: ProviderBlock
  /** The resources and data sources that use it, in its module and below. There is at least one. */
  users: GraphNode[]
}

/** Those in modules that the user can edit. */
export function childProviders({ graph }: RootModel): ChildProvider[] {
  return graph.nodes.flatMap(({ address, module, declaration, dependents }) => {
    if (declaration?.kind !== 'provider' || !module.parent || module.installed) return []
    const users = dependents.flatMap(({ kind, from }) => (kind === 'provider' && isResource(from) ? from : []))
    return users.length > 0 ? { address, module, block: declaration, users } : []
  })
}

/** The root module's block for a provider's source address and an alias, whatever its local name is there. */
export function rootProviderBlock(configuration: Configuration, source: string, alias: string | undefined): ProviderBlock | undefined {
  const { root } = configuration
  return [...root.definition.providers.values()].find(
    (block) => block.alias === alias && providerSource(configuration, root, block.name) === source,
  )
}
