import { providerOf } from '../config/providers'
import type { Resource } from '../config/types'
import type { Span } from '../hcl/source'
import { argumentValue, nameSpanOf } from './body'
import type { Evaluator } from './evaluator'
import type { ModuleInstance } from './module-instance'
import { elementOf, type Value } from './value'

/** The attributes in which a provider merges a resource's `own` argument over a `setting` of its block. */
export const MERGED_WITH_DEFAULTS = new Map([
  ['tags_all', { own: 'tags', setting: 'default_tags' }],
  ['terraform_labels', { own: 'labels', setting: 'default_labels' }],
  ['effective_labels', { own: 'labels', setting: 'default_labels' }],
])

export interface Inherited {
  span: Span
  value: Value | undefined
}

/** What a resource takes from its provider's block: default tags and labels, or a setting such as `region`. */
export function inheritedArgument(evaluator: Evaluator, scope: ModuleInstance, resource: Resource, name: string): Inherited | undefined {
  const { address, block, module } = providerOf(evaluator.configuration, scope.module, resource)
  const setting = MERGED_WITH_DEFAULTS.get(name)?.setting ?? name
  const span = block && nameSpanOf(block.body, setting)
  if (!block || !span) return undefined
  let home: ModuleInstance | undefined = scope
  while (home && home.module !== module) home = home.parent
  const context = home && { evaluator, scope: home, owner: { address, block: address, kind: 'provider' as const }, bindings: undefined }
  const value = context && evaluator.run(() => argumentValue(block.body, setting, context))
  const defaults = setting === 'default_tags' && value?.type === 'list' ? elementOf(value, 0) : undefined
  return { span, value: defaults ? elementOf(defaults, 'tags') : value }
}
