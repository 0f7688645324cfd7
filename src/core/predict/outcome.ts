import type { Foreseen } from '../base/actions'
import type { Json, Path } from '../base/json'
import type { Instance, InstanceChange } from '../plan/types'

/** What the next plan would hold for one instance. */
export interface Outcome {
  /** In its likeliest form. A data source that is read during the plan is a no-op whose `after` is its answer. */
  change: InstanceChange
  /** The parts of `change.after` that may turn out otherwise. What is made of one is possible, and never certain. */
  doubts: Path[]
  /** Its arguments or its instances are made of something doubted. Not that thing's trace, which would keep each earlier prediction alive. */
  isSwayed?: boolean
}

export const AS_PLANNED: Foreseen = { certain: true, isPlanned: true }

export const isPending = ({ change }: Outcome): boolean => change.action !== 'no-op'

export const isCertain = ({ change }: Outcome): boolean => change.foreseen?.certain === true

/** An outcome of which nothing can be relied on. */
export function inDoubt(outcome: Outcome): Outcome {
  const { change } = outcome
  const isOpen = change.action === 'no-op' || change.action === 'update'
  return {
    ...outcome,
    change: isOpen ? { ...change, action: 'update', foreseen: { certain: false, mayReplace: true } } : change,
    doubts: [[]],
  }
}

export function standing({ address, module, block, key, index }: Instance, values: Json, sensitive: Json | undefined): InstanceChange {
  return {
    address,
    module,
    block,
    key,
    index,
    action: 'no-op',
    before: values,
    after: values,
    afterUnknown: false,
    beforeSensitive: sensitive,
    afterSensitive: sensitive,
    deposed: undefined,
    previousAddress: undefined,
    importing: false,
    reason: undefined,
    replacePaths: [],
    createsFirst: false,
    forgetsOld: false,
  }
}

export function fieldsOf(json: Json | undefined): Record<string, Json> {
  return typeof json === 'object' && json !== null && !Array.isArray(json) ? { ...(json as Record<string, Json>) } : {}
}
