import { cached } from '../base/collections'
import type { RootModel } from '../model/root-model'
import type { Plan } from '../plan/types'
import type { ValueSubject } from '../results/value'
import { ValueScope, type Evaluated } from './scope'

export interface ValueFacts {
  plan: Plan
  kept: ReadonlySet<string> | undefined
  isStale: boolean
}

const scopes = new WeakMap<RootModel, Map<string, ValueScope>>()
const unplanned = new WeakMap<RootModel, ValueScope>()

/** The same scope for as long as the model and the facts are the same, so that what it has computed is kept. */
export function scopeOf(model: RootModel, facts: ValueFacts | undefined): ValueScope {
  if (!facts) return cached(unplanned, model, () => new ValueScope(model))
  const kept = facts.kept ?? (facts.isStale ? new Set<string>() : undefined)
  const latest = cached(scopes, model, () => new Map<string, ValueScope>())
  const key = JSON.stringify(kept && [...kept])
  if (latest.get(key)?.planned?.plan() !== facts.plan) latest.set(key, new ValueScope(model, { plan: () => facts.plan, kept }))
  return latest.get(key)!
}

/** The chosen instance's value, or `undefined` where there is no expression or no instance. Its evaluator is `context.evaluator`. */
export function resolveSubject(scope: ValueScope, subject: ValueSubject): Evaluated | undefined {
  return subject.kind === 'typed' ? scope.evaluateTyped(subject.expression, subject.module) : undefined
}
