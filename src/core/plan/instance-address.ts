import { blockAddressOf, callsIn, keySuffix, spell } from '../config/address'
import { parseLoneExpression } from '../hcl/parse'
import { traversalOf } from '../hcl/traversal'
import type { Instance } from './types'

/** Takes apart the address of a managed resource's instance. */
export function instanceAt(address: string): Instance | undefined {
  const expression = parseLoneExpression(address)
  const traversal = expression && traversalOf(expression)
  if (!traversal) return undefined
  const steps = [{ key: traversal.root, indexed: false, end: 0 }, ...traversal.steps]
  const index = steps.at(-1)?.indexed ? steps.pop()?.key : undefined
  const key = steps
    .splice(-2)
    .map((step) => step.key)
    .join('.')
  const module = steps.length > 0 ? spell({ root: traversal.root, steps: steps.slice(1) }) : ''
  return { address, module, key, index, block: blockAddressOf(address) }
}

/** The instance of `named`'s block that has the keys of `keyed`. Its calls keep their own where the two lie at different depths. */
export function withKeysOf(keyed: Instance, named: Instance): Instance {
  const [given, own] = [callsIn(keyed.module), callsIn(named.module)]
  const keys = given.length === own.length ? given : own
  const module = own.map(({ name }, at) => `module.${name}${keySuffix(keys[at]?.key)}`).join('.')
  const { key, block } = named
  return { address: `${module && `${module}.`}${key}${keySuffix(keyed.index)}`, module, key, index: keyed.index, block }
}
