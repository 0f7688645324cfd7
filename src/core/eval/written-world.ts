import { sameJson } from '../base/json'
import { argumentValue } from './body'
import type { Evaluator, World } from './evaluator'
import { instanceContext } from './expansion'
import { asDeclared } from './source-world'
import { blankIn, elementOf, toJson, type Value } from './value'

const isSame = (a: Value, b: Value): boolean => !blankIn(a) && !blankIn(b) && sameJson(toJson(a), toJson(b))

/**
 * A world for another version of the source, in which some resources have the arguments that this version writes.
 * That holds only for those that the plan keeps just as `today` writes them. The rest stay as planned.
 */
export function withWrittenArguments(world: World, today: Evaluator, blocks: string[]): World {
  return {
    generic: world.generic,
    shortCircuits: world.shortCircuits,
    workspace: world.workspace,
    input: (...args) => world.input(...args),
    moduleKeys: (...args) => world.moduleKeys(...args),
    resource(scope, resource, evaluator) {
      const planned = world.resource(scope, resource, evaluator)
      const scopeToday = blocks.includes(scope.module.prefix + resource.key) ? today.scopeAt(scope.address) : undefined
      const resourceToday = scopeToday?.module.definition?.resources.get(resource.key)
      if (!scopeToday || !resourceToday) return planned
      return asDeclared(scope, resource, evaluator, (key) => {
        const object = key === undefined ? planned : elementOf(planned, key)
        if (object?.type !== 'map') return object
        const entries = new Map(object.entries)
        for (const { name } of resource.body.attributes) {
          const held = entries.get(name)
          const now =
            held && today.run(() => argumentValue(resourceToday.body, name, instanceContext(today, scopeToday, resourceToday, key)))
          const written = now && isSame(now, held) && argumentValue(resource.body, name, instanceContext(evaluator, scope, resource, key))
          if (written) entries.set(name, written)
        }
        return { ...object, entries }
      })
    },
  }
}
