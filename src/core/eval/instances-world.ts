import { keySuffix } from '../config/address'
import type { World } from './evaluator'
import { expansionOf, keysOf } from './expansion'
import { PUBLIC } from './marks'
import { blank, elementOf, elementsOf, list, map, routed, shapeOf, type Value } from './value'

/** A world in which `count` and `for_each` decide which instances a resource has, for where no whole plan does. */
export function withInstances(world: World): World {
  return {
    generic: world.generic,
    shortCircuits: world.shortCircuits,
    workspace: world.workspace,
    input: (...args) => world.input(...args),
    moduleKeys: () => undefined,
    resource(scope, resource, evaluator) {
      const planned = world.resource(scope, resource, evaluator)
      const context = evaluator.contextOf(scope, resource.key, resource.kind)
      const expansion = expansionOf(resource.body, context)
      if (!expansion || expansion.kind === 'enabled') return planned
      const keys = keysOf(expansion)
      const unseen = (instance: string): Value => blank('opaque', { kind: 'attribute', instance, path: [], unknown: false })
      if (!keys) return unseen(context.owner.address)
      // A plan that stopped halfway leaves gaps, which shift the rest of a list.
      const isAligned = expansion.kind === 'for_each' || [...(elementsOf(planned)?.keys() ?? [])].length === keys.length
      const instance = (key: string | number = ''): Value =>
        (isAligned ? elementOf(planned, key) : undefined) ?? unseen(context.owner.address + keySuffix(key))
      const shape = shapeOf(routed(routed(expansion.value, { kind: 'hop', owner: context.owner, span: expansion.attribute }), PUBLIC))
      return expansion.kind === 'count'
        ? list(keys.map(instance), shape)
        : map(
            keys.map((key) => [String(key), instance(key)]),
            shape,
          )
    },
  }
}
