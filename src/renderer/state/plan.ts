import { useMemo } from 'react'
import type { PlanResult } from '../../core/plan/result'
import type { Diagnostic } from '../../core/range'
import { useQuery } from './query'
import { useWorkbench } from './workbench'

export function usePlan(): PlanResult | null {
  return useQuery('plan', {}, (workspace) => workspace.plan?.id).value ?? null
}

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
