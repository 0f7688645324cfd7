import { listOf } from '../base/words'
import { isEmptyProvider, providerOf, type ProviderChoice, type ResolvedProvider } from '../config/providers'
import type { ModuleNode } from '../config/types'
import { plainAddress } from '../graph/describe'
import type { GraphNode } from '../graph/types'
import type { Step } from '../results/step'
import type { RootModel } from './root-model'

export function moduleName({ address }: ModuleNode): string {
  return address || 'the root module'
}

/** Nothing for a node that uses no provider, such as a local. */
export function providerOfNode({ configuration }: RootModel, { declaration, module }: GraphNode): ResolvedProvider | undefined {
  return declaration && 'type' in declaration ? providerOf(configuration, module, declaration) : undefined
}

/** The configuration that a block uses, when that is not a default one of the root module. */
export function unusualProvider(model: RootModel, block: string): string | undefined {
  const node = model.graph.byAddress.get(block)
  const resolved = node && providerOfNode(model, node)
  return resolved && (resolved.module.parent || resolved.alias !== undefined) ? resolved.address : undefined
}

function describeChoice(address: string, choice: ProviderChoice, { block }: ResolvedProvider): string {
  const { name, module } = choice
  const where = moduleName(module)
  switch (choice.kind) {
    case 'argument':
      return `The provider argument of ${address} asks for ${name}`
    case 'type':
      return `${address} has no provider argument, so its type asks for the default ${name}`
    case 'passed':
      return `The call of ${where} passes in ${choice.from} as ${name}`
    case 'inherited':
      return `${where} has no default ${name} of its own and is passed none, so it inherits that of ${moduleName(module.parent ?? module)}`
    case 'block':
      if (!module.parent) return `The root module configures ${name} here`
      return block && isEmptyProvider(block)
        ? `Nothing is passed in as ${name}, so this empty block is a separate configuration that belongs to ${where}`
        : `${where} configures its own ${name} here`
    case 'implied': {
      const aliased = [...(module.definition?.providers.keys() ?? [])].filter((key) => key.startsWith(`${name}.`))
      const unused = aliased.length > 0 ? `. It takes no settings from ${listOf(aliased, 3)}` : ''
      return `No block configures a default ${name}, so an empty configuration is implied${unused}`
    }
    case 'missing':
      return module.parent
        ? `${where} has no block for ${name} and is passed none. An alias is never inherited, so the configuration is missing`
        : `The root module has no block for ${name}, so the configuration is missing`
  }
}

/** How a block came by its provider configuration, from the block outwards. */
export function providerSteps(model: RootModel, node: GraphNode, resolved: ResolvedProvider): Step[] {
  const address = plainAddress(node)
  return resolved.choices.map((choice, index) => {
    const owner = index === 0 ? address : index === resolved.choices.length - 1 ? resolved.address : choice.module.address
    return model.step(owner, describeChoice(address, choice, resolved), 'span' in choice ? [choice.span] : [])
  })
}
