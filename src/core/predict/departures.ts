import type { Evaluator } from '../eval/evaluator'
import { refactoringOf } from '../explain/existence'
import { blocksOf, constantOf } from '../hcl/ast'
import { lifecycleSetting } from './managed'
import type { Held } from './moves'
import { standing, type Outcome } from './outcome'

/** An object in the state that the source no longer gives. */
export function departure(evaluator: Evaluator, { at, from, planned }: Held, certain: boolean): Outcome {
  const resource = evaluator.scopeAt(at.module)?.module.definition?.resources.get(at.key)
  const removed = resource ? undefined : refactoringOf(evaluator, at, 'removed')
  const [destroys] = removed ? blocksOf(removed.body, 'lifecycle').map(({ body }) => constantOf(body, 'destroy')) : []
  // With nothing said, OpenTofu's removed block forgets and Terraform's destroys.
  const isForgotten = removed
    ? String(destroys ?? evaluator.flavour !== 'tofu') === 'false'
    : resource !== undefined && evaluator.flavour === 'tofu' && lifecycleSetting(resource, 'destroy') === 'false'
  const action = isForgotten ? 'forget' : 'delete'
  const isPlanned = certain && planned.action === action && planned.address === at.address
  if (isPlanned) return { change: planned, doubts: [] }
  const change = {
    ...standing(at, planned.before, planned.beforeSensitive),
    after: null,
    previousAddress: from === at.address ? undefined : from,
    reason: 'delete_because_no_resource_config',
  }
  return { change: { ...change, action, foreseen: { certain } }, doubts: [] }
}
