import { create } from 'zustand'
import type { PlanResult } from '../../core/results/plan-result'
import type { WorkbenchState } from '../../shared/api'
import { ask } from '../backend'
import { attempt } from './shell'
import { useWorkbench } from './workbench'

/** The host's plan, fetched once for the whole screen. The old one stays until the next has arrived. */
export const usePlan = create<PlanResult | null>(() => null)

export const placeOf = ({ workspace }: WorkbenchState): string => JSON.stringify([workspace?.folder, workspace?.root])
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
