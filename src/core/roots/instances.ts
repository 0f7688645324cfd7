import type { Key } from '../base/json'
import type { Declaration } from '../config/types'
import type { Evaluator } from '../eval/evaluator'
import { expansionOf, keysOf } from '../eval/expansion'
import type { ModuleInstance } from '../eval/module-instance'

/** A block whose instances cannot be computed counts as one. */
export function keysIn(evaluator: Evaluator, scope: ModuleInstance, declaration: Declaration): (Key | undefined)[] {
  if (declaration.kind === 'local') return [undefined]
  const context = evaluator.contextOf(scope, declaration.name, declaration.kind)
  const expansion = evaluator.run(() => expansionOf(declaration.body, context))
  return (expansion && keysOf(expansion)) ?? [undefined]
}

/** Every module instance, parents first. */
export function scopesOf(evaluator: Evaluator): ModuleInstance[] {
  const scopes = [evaluator.root]
  for (const scope of scopes) {
    for (const [name, { call }] of scope.module.children)
      for (const key of call ? keysIn(evaluator, scope, call) : []) scopes.push(...[scope.child(name, key) ?? []].flat())
  }
  return scopes
}
