import { childOf, sameJson, valueAt, type Json, type Path } from '../base/json'
import type { InstanceChange } from '../plan/types'
import { isAmong, sameButForEmpty, type Difference } from './differences'

/** Whether the plan only puts back what was changed outside Terraform. */
export function undoesDrift(drift: InstanceChange | undefined, change: InstanceChange | undefined, difference: Difference): boolean {
  if (!drift) return false
  const { path, kind, before } = difference
  const valuesAt = (at: Path): Json[] => [drift.before, drift.after, change?.after].map((json) => valueAt(json, at) ?? null)
  const isRestoredAt = (at: Path): boolean => {
    const [applied, found, planned] = valuesAt(at)
    return (
      !sameJson(applied, found) && (sameJson(applied, planned) || (!sameButForEmpty(applied, found) && sameButForEmpty(applied, planned)))
    )
  }
  // A set's elements have no places of their own, so they are sought by what they hold.
  const isElementRestored = (index: string | number, depth: number): boolean => {
    if (typeof index !== 'number') return false
    const [applied, found, planned] = valuesAt(path.slice(0, depth))
    if (kind === 'removed' && depth === path.length - 1) return !isAmong(before, applied)
    const element = childOf(planned, index)
    return isAmong(element, applied) && !isAmong(element, found)
  }
  const isInList = path.some((key) => typeof key === 'number')
  const keepsPlaces = path.every((key, depth) => {
    const [applied, found] = valuesAt(path.slice(0, depth))
    return typeof key !== 'number' || (Array.isArray(applied) && Array.isArray(found) && applied.length === found.length)
  })
  return isRestoredAt(path.slice(0, 1)) || (keepsPlaces && isRestoredAt(path)) || (isInList && path.some(isElementRestored))
}
