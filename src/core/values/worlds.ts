import type { Key } from '../base/json'
import { keySuffix } from '../config/address'
import type { Resource } from '../config/types'
import type { Evaluator, World } from '../eval/evaluator'
import { expansionOf, keysOf } from '../eval/expansion'
import type { ModuleInstance } from '../eval/module-instance'
import { sourceWorld } from '../eval/source-world'
import { allOf, type Trace } from '../eval/trace'
import { blank, elementOf, keyed, list, map, scalar, shapeOf, type Value } from '../eval/value'
import { PlanWorld } from '../eval/worlds'
import type { RootModel } from '../model/root-model'
import type { Plan } from '../plan/types'

/** A resource with the instances that today's source gives it. Each needs a plan unless `find` has it. */
function asDeclared(scope: ModuleInstance, resource: Resource, evaluator: Evaluator, find?: (key?: Key) => Value | undefined): Value {
  const address = scope.prefix + resource.key
  const unplanned = (key?: Key): Trace => ({ kind: 'attribute', instance: address + keySuffix(key), path: [], unknown: false })
  const instance = (key?: Key): Value => find?.(key) ?? blank('opaque', unplanned(key))
  const expansion = expansionOf(resource.body, evaluator.contextOf(scope, resource.key, resource.kind))
  if (!expansion) return instance()
  const [keys, shape] = [keysOf(expansion), shapeOf(expansion.value)]
  if (!keys) return blank('opaque', allOf([unplanned(), shape]))
  if (expansion.kind === 'enabled') return keys.length > 0 ? instance() : scalar(null, shape)
  if (expansion.kind === 'count') return list(keys.map(instance), shape)
  const keyTraceOf = (key: string): Trace => elementOf(expansion.value, key)?.keyTrace ?? shape
  return map(
    keys.map(String).map((key) => [key, keyed(instance(key), keyTraceOf(key))]),
    shape,
  )
}

/** The source decides which instances a resource has, but a provider may rewrite any argument. */
export function unplannedWorld({ inputs, options }: RootModel): World {
  return { ...sourceWorld(inputs, options.workspace), resource: asDeclared }
}

/** `kept` is set when the files are no longer those that were planned: the variables whose planned value still holds. */
export function plannedWorld(model: RootModel, plan: Plan, kept: ReadonlySet<string> | undefined): World {
  const planned = new PlanWorld(plan, 'after', model.inputs, model.options.workspace)
  if (plan.complete && !kept) return planned
  const source = unplannedWorld(model)
  const reached = new Set(plan.changes.map(({ address }) => address))
  return {
    ...source,
    shortCircuits: planned.shortCircuits,
    input: (variable, ...rest) => (kept?.has(variable.name) === false ? source : planned).input(variable, ...rest),
    resource(scope, resource, evaluator) {
      const whole = planned.resource(scope, resource, evaluator)
      return asDeclared(scope, resource, evaluator, (key) => {
        const address = scope.prefix + resource.key + keySuffix(key)
        // What a partial plan did not reach has only its old state, which says nothing of what it will be.
        const isPlanned = reached.has(address) || (resource.kind === 'data' && plan.priorState.has(address))
        return !isPlanned ? undefined : key === undefined ? whole : elementOf(whole, key)
      })
    },
  }
}
