import { create } from 'zustand'
import type { ReportFormat } from '../../core/report/documents/report'
import { causeIndexOf } from '../../core/results/identity'
import type { ViewScope } from '../../core/view/types'
import { ask } from '../backend'
import { useGraph } from '../graph/store'
import { usePlan } from '../state/plan'
import { download } from './download'

/** Whether a report covers only the cause or path that the graph shows. */
export const useNarrowReports = create<boolean>(() => false)

export const canNarrowTo = ({ kind }: ViewScope): boolean => kind === 'cause' || kind === 'path'

async function reportText(format: ReportFormat): Promise<string> {
  const scope = useNarrowReports.getState() ? useGraph.getState().options.scope : undefined
  const plan = usePlan.getState()
  if (scope?.kind === 'path') {
    const { from, to } = scope
    const { depends } = await ask('path', { from, to })
    return ask('exportReport', { format, path: depends ? { from, to } : { from: to, to: from } })
  }
  return ask('exportReport', { format, cause: scope?.kind === 'cause' && plan ? causeIndexOf(plan, scope.id) + 1 : undefined })
}

export async function exportReport(format: ReportFormat): Promise<void> {
  download(`whyform-report.${format}`, new Blob([await reportText(format)]))
}

export async function copyMarkdown(): Promise<void> {
  await navigator.clipboard.writeText(await reportText('md'))
}
