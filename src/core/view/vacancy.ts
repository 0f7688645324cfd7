import { cached, once } from '../base/collections'
import type { Key } from '../base/json'
import { remoteBackendOf } from '../config/backend'
import type { ModuleNode } from '../config/types'
import { Evaluator, type World } from '../eval/evaluator'
import { enabledAttributeOf, expansionAttributeOf, expansionOf, keysOf } from '../eval/expansion'
import type { ModuleInstance } from '../eval/module-instance'
import { STATIC_WORLD } from '../eval/worlds'
import type { GraphNode } from '../graph/types'
import type { Body } from '../hcl/ast'
import type { RootModel } from '../model/root-model'
import type { LiveFacts } from '../values/facts'
import { plannedWorld, unplannedWorld } from '../values/worlds'

/** In expressions. A picture must not wait long, and what is left unevaluated is only drawn in full. */
const BUDGET = 50_000

/** Tells whether `count`, `for_each` or `enabled` is known to leave a block or a module call with no instance. Doubt gives `false`. */
export function vacancyIn(model: RootModel, facts: LiveFacts | undefined): (node: GraphNode) => boolean {
  const evaluatorOf = once(() => new Evaluator(model.configuration, { ...model.source, bytes: undefined }, worldOf(model, facts), BUDGET))
  const keysIn = (scope: ModuleInstance, key: string, kind: GraphNode['kind'], body: Body): (Key | undefined)[] | undefined => {
    if (!expansionAttributeOf(body) && !enabledAttributeOf(body)) return [undefined]
    const evaluator = evaluatorOf()
    const expansion = evaluator.run(() => expansionOf(body, evaluator.contextOf(scope, key, kind)))
    return expansion && keysOf(expansion)
  }

  const instances = new Map<ModuleNode, { scopes: ModuleInstance[] | undefined }>()
  const expand = ({ parent, call }: ModuleNode): ModuleInstance[] | undefined => {
    if (!parent || !call) return [evaluatorOf().root]
    const outer = scopesOf(parent)
    const scopes: ModuleInstance[] = []
    for (const scope of outer ?? []) {
      const keys = keysIn(scope, `module.${call.name}`, 'module', call.body)
      if (!keys) return undefined
      for (const key of keys) scopes.push(scope.child(call.name, key) ?? scope)
    }
    return outer && scopes
  }
  const scopesOf = (module: ModuleNode): ModuleInstance[] | undefined =>
    cached(instances, module, () => ({ scopes: expand(module) })).scopes

  return ({ module, child, declaration, kind }) => {
    if (child) return scopesOf(child)?.length === 0
    const resource = declaration && 'type' in declaration && 'body' in declaration ? declaration : undefined
    return scopesOf(module)?.every((scope) => resource && keysIn(scope, resource.key, kind, resource.body)?.length === 0) ?? false
  }
}

/** The plan is read only if some count depends on a root variable or a resource. */
function worldOf(model: RootModel, facts: LiveFacts | undefined): World {
  const source = unplannedWorld(model)
  // A remote workspace has variables of its own.
  if (!facts) return remoteBackendOf(model.configuration) ? { ...source, input: (...args) => STATIC_WORLD.input(...args) } : source
  const planned = once(() => plannedWorld(model, facts.plan, facts.kept))
  return {
    ...source,
    input: (...args) => planned().input(...args),
    // After an edit, the plan's values may no longer hold.
    resource: (...args) => (facts.isStale ? source : planned()).resource(...args),
  }
}
