import type { World } from './evaluator'
import { asDeclared } from './source-world'
import { elementOf } from './value'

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
      return asDeclared(scope, resource, evaluator, (key, count) => {
        if (key === undefined) return planned
        // A plan that stopped halfway leaves gaps, which shift the rest of a list.
        return planned.type === 'list' && planned.items.length !== count ? undefined : elementOf(planned, key)
      })
    },
  }
}
