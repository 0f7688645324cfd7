import { useMemo } from 'react'
import { create } from 'zustand'
import type { PlanResult } from '../../core/plan/result'
import type { Diagnostic } from '../../core/range'
import type { WorkbenchState } from '../../shared/api'
import { ask } from '../backend'
import { attempt } from './shell'
import { useWorkbench } from './workbench'

/** The host's plan, fetched once for the whole screen. The old one stays until the next has arrived. */
export const usePlan = create<PlanResult | null>(() => null)

const placeOf = ({ workspace }: WorkbenchState): string => JSON.stringify([workspace?.folder, workspace?.root])
const planKeyOf = (state: WorkbenchState): string => `${placeOf(state)} ${state.workspace?.plan?.id}`

export async function fetchPlan(): Promise<void> {
  const state = useWorkbench.getState()
  const plan = state.workspace?.plan ? await ask('plan', {}) : null
  if (planKeyOf(useWorkbench.getState()) === planKeyOf(state)) usePlan.setState(plan, true)
}

useWorkbench.subscribe((state, before) => {
  if (placeOf(state) !== placeOf(before)) usePlan.setState(null, true)
  if (planKeyOf(state) !== planKeyOf(before)) attempt(fetchPlan())
})

const SEVERITY_ORDER = ['error', 'warning', 'info']
const keyOf = ({ summary, range }: Diagnostic): string => JSON.stringify([summary, range?.filename, range?.start.line])

/** The source's diagnostics and Terraform's, worst first. Those of a stale plan point at text that has moved, so they are left out. */
export function useDiagnostics(): Diagnostic[] {
  const ours = useWorkbench(({ workspace }) => workspace?.overview?.diagnostics)
  const stale = useWorkbench(({ workspace }) => workspace?.plan?.stale)
  const terraforms = usePlan()?.diagnostics
  return useMemo(() => {
    const known = new Set(ours?.map(keyOf))
    const added = stale ? [] : (terraforms ?? []).filter((diagnostic) => !known.has(keyOf(diagnostic)))
    return [...(ours ?? []), ...added].toSorted((a, b) => SEVERITY_ORDER.indexOf(a.severity) - SEVERITY_ORDER.indexOf(b.severity))
  }, [ours, terraforms, stale])
}
