import type { Location, Range } from '../base/range'
import { pathBetween } from '../explain/dependency-path'
import { explainProvider } from '../explain/provider-choice'
import { offerOf, proposalsFor } from '../fix/proposals'
import { impactOf, type Impact } from '../impact/impact'
import { addressAt, definitionAt, hoverAt, referencesAt } from '../language/navigation'
import type { RootModel } from '../model/root-model'
import { renderReport } from '../report/documents/render'
import { reportOf, type ReportFormat, type ReportOptions } from '../report/documents/report'
import type { Hover, PathAnswer, ProviderAnswer } from '../results/answers'
import type { Finding } from '../results/finding'
import type { FixOffer } from '../results/fix'
import type { PlanResult } from '../results/plan-result'
import { viewQueries, type ViewRequests } from '../view/queries'
import { findingsOf } from './findings'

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

export function queriesOf(model: RootModel, plan?: PlanResult): QueryRequests {
  return {
    ...viewQueries(model, plan),
    findings: () => findingsOf(model, plan),
    fixes: () => proposalsFor({ model, facts: undefined, terraformVersion: plan?.terraformVersion }).map(offerOf),
    impact: ({ address }) => impactOf(model, address, plan?.terraformVersion),
    addressAt: (at) => addressAt(model, at),
    report: (options) => renderReport(reportOf(model, plan, options), options.format),
    hover: (at) => hoverAt(model, plan, at),
    definition: (at) => definitionAt(model, at),
    references: (at) => referencesAt(model, at),
    path: ({ from, to }) => pathBetween(model, from, to),
    provider: ({ address }) => explainProvider(model, address),
  }
}
