import { blockAddressOf, keySuffix, LEADING_CALL } from '../config/address'
import { endOf } from '../config/moves'
import type { ModuleInstance } from '../eval/module-instance'
import type { RootModel } from '../model/root-model'
import type { Expander } from './scopes'

/** Whether the source gives an address. `isWhole` where it stands for a block with all its instances, however few. */
function declares(expander: Expander, scope: ModuleInstance, address: string, isWhole: boolean): boolean {
  const [call, name = ''] = LEADING_CALL.exec(address) ?? []
  const own = call?.slice(0, -1) ?? address
  const block = blockAddressOf(own)
  const { resources, calls } = scope.module.definition ?? {}
  const declaration = block.startsWith('module.') ? calls?.get(block.slice('module.'.length)) : resources?.get(block)
  if (!declaration) return false
  if (!call && isWhole) return true
  const { keys } = expander.keysOf(scope, block, declaration.kind, declaration.body, () => [])
  const at = keys.findIndex((key) => block + keySuffix(key) === own)
  if (at < 0 || !call) return at >= 0
  const inner = scope.child(name, keys[at])
  return inner !== undefined && declares(expander, inner, address.slice(call.length), isWhole)
}

/** The addresses that a `moved` block leaves although the source still declares them, which Terraform refuses. */
export function occupiedOrigins({ configuration, graph }: RootModel, expander: Expander): string[] {
  return configuration.modules.flatMap((module) =>
    (module.definition?.moved ?? []).flatMap((block) => {
      const from = endOf(block, 'from')
      // Most name a block that is gone, and need no evaluation.
      if (!graph.byAddress.has(module.prefix + blockAddressOf(from))) return []
      const isWhole = !from.endsWith(']') && !endOf(block, 'to').endsWith(']')
      return expander.scopesOf(module).some(({ scope }) => declares(expander, scope, from, isWhole)) ? module.prefix + from : []
    }),
  )
}
