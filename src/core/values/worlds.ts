import { keySuffix } from '../config/address'
import type { World } from '../eval/evaluator'
import { asDeclared, sourceWorld } from '../eval/source-world'
import { elementOf } from '../eval/value'
import { PlanWorld } from '../eval/worlds'
import type { RootModel } from '../model/root-model'
import type { Plan } from '../plan/types'

export const unplannedWorld = ({ inputs, options }: RootModel): World => sourceWorld(inputs, options.workspace)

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
