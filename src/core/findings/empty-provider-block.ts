import { listOf } from '../base/words'
import { providerKey } from '../config/definition'
import { isEmptyProvider, providerAddress, providerSource } from '../config/providers'
import type { ProviderBlock } from '../config/types'
import { attributeOf } from '../hcl/ast'
import { rangeOf } from '../hcl/source'
import type { RootModel } from '../model/root-model'
import type { Finding } from '../results/finding'
import { childProviders, rootProviderBlock, type ChildProvider } from './child-providers'

export interface EmptyProviderBlock extends ChildProvider {
  /** The root module's configuration of the same provider and alias, which the block does not use. */
  resembles: { address: string; block: ProviderBlock } | undefined
}

/** Empty blocks that became configurations of their own: one for each call that passes nothing in for them. */
export function emptyProviderBlocks(model: RootModel): EmptyProviderBlock[] {
  const { configuration } = model
  return childProviders(model)
    .filter(({ block }) => isEmptyProvider(block))
    .map((found) => {
      const { name, alias } = found.block
      const source = providerSource(configuration, found.module, name)
      const block = rootProviderBlock(configuration, source, alias)
      return { ...found, resembles: block && { address: providerAddress(configuration.root, source, alias), block } }
    })
}

function adviceFor({ module, block, resembles }: EmptyProviderBlock): string {
  const name = providerKey(block)
  if (block.alias === undefined) return `Delete the block, and the module inherits its caller's default ${name}.`
  const entry = `providers = { ${name} = ${resembles ? providerKey(resembles.block) : name} }`
  const relay = module.parent?.parent ? ' Each module above it must be passed the configuration in the same way.' : ''
  const change = resembles ? `Delete the block` : 'Move the block to the root module'
  return `${change}, add configuration_aliases = [${name}] to the module's required_providers, and add ${entry} to its call.${relay}`
}

export function emptyProviderBlock(model: RootModel): Finding[] {
  return emptyProviderBlocks(model).map((found): Finding => {
    const { address, module, block, users, resembles } = found
    const name = providerKey(block)
    const unused = resembles && `the root module's ${providerKey(resembles.block)}`
    const call = module.call ? [attributeOf(module.call.body, 'providers')?.nameSpan ?? module.call.header] : []
    const names = users.map((user) => user.address)
    const uses = users.flatMap(({ declaration }) =>
      declaration && 'body' in declaration ? (attributeOf(declaration.body, 'provider') ?? declaration.header) : [],
    )
    const usage = `${listOf(names, 3)} use${users.length > 1 ? '' : 's'} it, so ${module.address} cannot be removed in one step`
    return {
      rule: 'empty-provider-block',
      severity: 'warning',
      summary: `The empty ${name} block in ${module.address} is a configuration of its own${unused ? `, not ${unused}` : ''}`,
      advice: adviceFor(found),
      range: rangeOf(block.header),
      subject: address,
      steps: [
        model.step(address, `${module.address} has a block for ${name} that sets nothing`, [block.header]),
        model.step(module.address, `Its call passes nothing in as ${name}, so the block becomes ${address}`, call),
        ...(resembles
          ? [model.step(resembles.address, `It resembles ${unused}, but shares no setting with it`, [resembles.block.header])]
          : []),
        model.step(names[0] ?? address, users.some(({ kind }) => kind === 'resource') ? usage : `It is used by ${listOf(names, 3)}`, uses),
      ],
    }
  })
}
