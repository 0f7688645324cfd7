import { sameJson, valueAt, type Path } from '../base/json'
import type { InstanceChange } from '../plan/types'

export function undoesDrift(drift: InstanceChange | undefined, change: InstanceChange | undefined, path: Path): boolean {
  const isRestoredAt = (at: Path): boolean => {
    const [applied, found, planned] = [drift?.before, drift?.after, change?.after].map((json) => valueAt(json, at) ?? null)
    return !sameJson(applied, found) && sameJson(applied, planned)
  }
  return drift !== undefined && (isRestoredAt(path) || isRestoredAt(path.slice(0, 1)))
}
