import type { Severity } from '../base/range'
import { CHECK_REASON } from '../plan/action-reasons'
import type { Change, PlanResult } from './plan-result'

const CHANGE_GATES: Record<string, (change: Change) => boolean> = {
  replace: ({ action }) => action === 'replace',
  delete: ({ action }) => action === 'delete',
  'knock-on-replace': ({ action, knockOn }) => action === 'replace' && knockOn,
  // A check block's data source is listed on every run, though it was read during the plan too.
  'deferred-read': ({ action, reason }) => action === 'read' && reason !== CHECK_REASON,
}

export const GATES = [...Object.keys(CHANGE_GATES), 'pending-on-base', 'warning']

/** The `--fail-on` conditions that hold. `remarks` are the findings and diagnostics that the command reports. */
export function trippedGates(gates: string[], plan: PlanResult | undefined, remarks: () => { severity: Severity }[]): string[] {
  const hasWarning = (): boolean =>
    Boolean(plan?.warnings.length) || [...remarks(), ...(plan?.diagnostics ?? [])].some(({ severity }) => severity !== 'info')
  // A branch's author cannot mend what was pending before it, so that has a condition of its own.
  const trips = (gate: string, change: Change): boolean | undefined =>
    change.onBase ? gate === 'pending-on-base' : CHANGE_GATES[gate]?.(change)
  return gates.filter((gate) => (gate === 'warning' ? hasWarning() : plan?.changes.some((change) => trips(gate, change))))
}
