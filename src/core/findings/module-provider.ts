import { listOf } from '../base/words'
import { providerKey } from '../config/definition'
import { isEmptyProvider } from '../config/providers'
import { rangeOf } from '../hcl/source'
import type { RootModel } from '../model/root-model'
import type { Finding } from '../results/finding'
import { childProviders } from './child-providers'

export function moduleProvider(model: RootModel): Finding[] {
  return childProviders(model).flatMap(({ address, module, block, users }): Finding[] => {
    // Only managed resources need their provider after their block is gone.
    const managed = users.filter(({ kind }) => kind === 'resource')
    if (managed.length === 0 || isEmptyProvider(block) || !module.call) return []
    const name = providerKey(block)
    const names = managed.map((user) => user.address)
    const passing = block.alias === undefined ? '' : `, list ${name} in the module's configuration_aliases,`
    return [
      {
        rule: 'module-provider',
        severity: 'warning',
        summary: `${module.address} configures its own ${name}, so it cannot be removed in one step`,
        advice: `Move the block to the root module${passing} and pass it in the call's providers. Apply that before you remove the call.`,
        range: rangeOf(block.header),
        subject: address,
        steps: [
          model.step(address, `${module.address} configures ${name} here`, [block.header]),
          model.step(
            names[0] ?? address,
            `State records this configuration for ${listOf(names, 3)}`,
            managed.slice(0, 3).flatMap(({ declaration }) => declaration?.header ?? []),
          ),
          model.step(module.address, 'Deleting the call would delete the configuration too, which the destroy needs', [module.call.header]),
        ],
      },
    ]
  })
}
