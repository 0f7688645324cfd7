import { create } from 'zustand'
import type { ReportFormat } from '../../core/report/documents/report'
import { causeIndexOf } from '../../core/results/identity'
import type { ViewScope } from '../../core/view/types'
import { ask } from '../backend'
import type { OpenRoot } from '../state/root'
import { announce } from '../state/shell'
import { download } from './download'

/** Whether a report covers only the cause or path that the graph shows. */
export const useNarrowReports = create<boolean>(() => false)

export const canNarrowTo = ({ kind }: ViewScope): boolean => kind === 'cause' || kind === 'path'

async function reportText(root: OpenRoot, format: ReportFormat): Promise<string> {
  const scope = useNarrowReports.getState() ? root.graph.store.getState().options.scope : undefined
  const plan = root.plan.store.getState()
  if (scope?.kind === 'path') {
    const { from, to } = scope
    const { depends } = await ask('path', { from, to }, root.signal)
    return ask('exportReport', { format, path: depends ? { from, to } : { from: to, to: from } })
  }
  return ask('exportReport', { format, cause: scope?.kind === 'cause' && plan ? causeIndexOf(plan, scope.id) + 1 : undefined })
}

export async function exportReport(root: OpenRoot, format: ReportFormat): Promise<void> {
  download(`whyform-report.${format}`, new Blob([await reportText(root, format)]))
}

export async function copyMarkdown(root: OpenRoot): Promise<void> {
  await navigator.clipboard.writeText(await reportText(root, 'md'))
  announce('Copied the report as Markdown.')
}
