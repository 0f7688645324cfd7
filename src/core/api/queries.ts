import { cached } from '../base/collections'
import type { Location, Range } from '../base/range'
import { builtInHoverAt, completionQueries } from '../completion/queries'
import { pathBetween } from '../explain/dependency-path'
import { explainProvider } from '../explain/provider-choice'
import type { Proposal } from '../fix/proposal'
import { editsOf, offerOf, proposalsFor } from '../fix/proposals'
import { subjectAt } from '../impact/cursor'
import { impactOf, type Impact } from '../impact/impact'
import { addressAt, definitionAt, hoverAt, referencesAt } from '../language/navigation'
import { outlineOf } from '../language/outline'
import type { RootModel } from '../model/root-model'
import type { Predictor } from '../predict/live'
import { isUnfinished } from '../predict/predict'
import { renameTargetAt } from '../refactor/rename'
import { reshape, reshapingsAt } from '../refactor/reshaping'
import { renderReport } from '../report/documents/render'
import { reportOf, type ReportFormat, type ReportOptions } from '../report/documents/report'
import type { PlanResult } from '../results/plan-result'
import type { Reshaping } from '../results/refactoring'
import type { Schemas } from '../schema/types'
import type { LiveFacts } from '../values/facts'
import { partQueries } from '../values/part-queries'
import { valueQueries } from '../values/queries'
import { scopeOf } from '../values/subject'
import { viewQueries } from '../view/queries'
import { findingsOf } from './findings'
import { predictionQueries } from './predictions'

// oxlint-disable-next-line typescript/explicit-function-return-type -- The query thread checks these against the declared requests.
export function queriesOf(
  model: RootModel,
  plan?: PlanResult,
  facts?: LiveFacts,
  predictor?: Predictor,
  schemas?: Schemas,
  planned?: RootModel,
) {
  // The list and the drawing ask the same question.
  const impacts = new Map<string, Impact>()
  const impact = (address: string): Impact =>
    cached(impacts, address, () => impactOf(model, address, plan?.terraformVersion, isUnfinished(model) ? undefined : predictor?.basis()))
  const proposals = (): Proposal[] => proposalsFor({ model, facts: undefined, terraformVersion: plan?.terraformVersion })
  return {
    ...viewQueries(model, plan, () => predictor?.current(), impact, { facts, planned }),
    ...predictionQueries(model, predictor),
    ...valueQueries(model, facts),
    ...partQueries(model, facts),
    ...completionQueries({ model, facts, schemas }),
    findings: () => findingsOf(model, plan, schemas),
    fixes: () => proposals().map(offerOf),
    fixEdits: ({ id }: { id: string }) => editsOf(proposals().find((each) => each.id === id)),
    impact: ({ address }: { address: string }) => impact(address),
    subjectAt: (at: Location) => subjectAt(model, at),
    addressAt: (at: Location) => addressAt(model, at),
    report: (options: ReportOptions & { format: ReportFormat }) => renderReport(reportOf(model, plan, options), options.format),
    hover: (at: Location) => builtInHoverAt({ model, facts, schemas }, at) ?? hoverAt(model, plan, at, schemas),
    definition: (at: Location) => definitionAt(model, at),
    references: (at: Location) => referencesAt(model, at),
    refactorings: ({ range }: { range: Range }) => reshapingsAt(model, range),
    refactor: (asked: Reshaping) => reshape(scopeOf(model, facts), asked),
    outline: ({ filename }: { filename: string }) => outlineOf(model, filename),
    renameTarget: (at: Location) => renameTargetAt(model, at),
    path: ({ from, to }: { from: string; to: string }) => pathBetween(model, from, to),
    provider: ({ address }: { address: string }) => explainProvider(model, address),
  }
}
