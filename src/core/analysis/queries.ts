import { renderReport } from '../export/render'
import { reportOf, type ReportFormat, type ReportOptions } from '../export/report'
import type { Finding } from '../findings/finding'
import { offerOf, proposalsFor } from '../fix/proposals'
import type { FixOffer } from '../fix/types'
import { impactOf, type Impact } from '../impact/impact'
import { addressAt, definitionAt, hoverAt, referencesAt } from '../language/navigation'
import type { Location, Range } from '../range'
import { viewQueries, type ViewRequests } from '../view/queries'
import type { Analysis } from './analysis'
import { explainProvider } from './provider'
import type { Hover, PathAnswer, ProviderAnswer } from './types'

/** Questions about the open root module. The workbench passes them to its analysis worker unseen. */
export interface QueryRequests extends ViewRequests {
  /** Those of the source. A plan's are in its result. */
  findings(params: object): Finding[]
  /** Those that need no plan. A plan's result has them all. */
  fixes(params: object): FixOffer[]
  impact(params: { address: string }): Impact
  /** What is named at a place, or else the block around it. */
  addressAt(params: Location): string | null
  /** `exportReport` adds the repository to this. */
  report(params: ReportOptions & { format: ReportFormat }): string
  hover(params: Location): Hover | null
  definition(params: Location): Range[]
  references(params: Location): Range[]
  path(params: { from: string; to: string }): PathAnswer
  /** Fails for anything but a resource, data source or action. */
  provider(params: { address: string }): ProviderAnswer
}

export function queriesOf(analysis: Analysis): QueryRequests {
  return {
    ...viewQueries(analysis),
    findings: () => analysis.findings,
    fixes: () => proposalsFor({ analysis, facts: undefined }).map(offerOf),
    impact: ({ address }) => impactOf(analysis, address),
    addressAt: (at) => addressAt(analysis, at),
    report: (options) => renderReport(reportOf(analysis, options), options.format),
    hover: (at) => hoverAt(analysis, at),
    definition: (at) => definitionAt(analysis, at),
    references: (at) => referencesAt(analysis, at),
    path: ({ from, to }) => analysis.path(from, to),
    provider: ({ address }) => explainProvider(analysis, address),
  }
}
