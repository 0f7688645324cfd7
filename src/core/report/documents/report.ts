import { groupBy } from '../../base/collections'
import { UserError } from '../../base/errors'
import { withPlace } from '../../base/range'
import { describeCounts, PRODUCT_NAMES } from '../../base/words'
import { pathBetween } from '../../explain/dependency-path'
import { mergeFindings } from '../../findings/merge'
import { sourceFindings } from '../../findings/rules'
import { offerOf, proposalsFor } from '../../fix/proposals'
import { cures, relevantOffers } from '../../fix/relevance'
import type { RootModel } from '../../model/root-model'
import type { PathAnswer } from '../../results/answers'
import { SWEEP_WORDS, sweepOf } from '../../results/cascade'
import type { Finding } from '../../results/finding'
import type { FixOffer } from '../../results/fix'
import { foldAddresses } from '../../results/fold'
import { outcomeOf } from '../../results/outcome'
import type { PlanResult } from '../../results/plan-result'
import type { Step } from '../../results/step'
import { editRowsOf, originOf, pendingOnBase, type EditRow } from '../edits'
import { headlineOf, remarksOf } from '../headline'
import { storyteller } from '../retelling'
import { selectCause } from '../selection'
import { provenanceOf, type PlanOrigin, type Provenance, type Repository } from './provenance'

export type ReportFormat = 'html' | 'md' | 'json' | 'sarif'

export interface ReportOptions {
  /** Counted from 1. */
  cause?: number
  path?: { from: string; to: string }
  repository?: Repository
  /** Without it, the plan is taken to be a fresh run in the model's workspace. */
  origin?: PlanOrigin
}

/** A step in a tree. `parent` is the index of the one that it follows from. */
export interface Row {
  step: Step
  label: string
  depth: number
  parent: number | undefined
}

/** One cause's cascade, or one dependency path. */
export interface Story {
  title: string
  effects: string
  /** The place and commit of the edit that starts it. */
  origin?: string
  destroys: boolean
  /** Its changes do not follow from one another, so there is nothing to draw. */
  isList?: boolean
  rows: Row[]
}

/** What every format tells. It holds no time, so the same input gives the same bytes. */
export interface Report {
  headline: string
  remark: string
  /** Such as `Terraform 1.15.5`. */
  product: string
  provenance: Provenance
  /** From the top of the repository to the opened folder. */
  pathPrefix: string
  /** Stands in for what has no place in the source. */
  entryFile: string
  warnings: string[]
  plan: PlanResult | undefined
  path: PathAnswer | undefined
  /** Those under review. */
  edits: EditRow[]
  stories: Story[]
  /** What was pending before the branch under review. */
  base?: { title: string; edits: EditRow[]; stories: Story[] }
  findings: Finding[]
  providers: { provider: string; addresses: string[] }[]
  fixes: FixOffer[]
}

function causeStories(plan: PlanResult, onBase: true | undefined): Story[] {
  const tell = storyteller(plan, true)
  return plan.causes.flatMap((cause, index) => {
    if (cause.onBase !== onBase) return []
    const { title, counts, uncertain } = cause
    const rows = tell(index)
    const sweep = sweepOf(plan, index)
    const story = {
      title: uncertain ? `${title} (uncertain)` : title,
      effects: describeCounts(counts),
      origin: sweep ? SWEEP_WORDS[sweep] : originOf(plan, cause),
      isList: sweep !== undefined,
      destroys: counts.delete + counts.replace > 0,
      rows,
    }
    return rows.length > 0 ? story : []
  })
}

function reviewOf(plan: PlanResult): Pick<Report, 'edits' | 'stories' | 'base'> {
  const rows = editRowsOf(plan)
  const stories = causeStories(plan, true)
  const edits = rows.filter(({ edit }) => edit.onBase && edit.effect !== 'none')
  return {
    edits: rows.filter(({ edit }) => !edit.onBase),
    stories: causeStories(plan, undefined),
    base: stories.length + edits.length > 0 ? { title: `Already ${pendingOnBase(plan)}`, edits, stories } : undefined,
  }
}

export function chainRows(steps: Step[]): Row[] {
  return steps.map((step, index) => ({ step, label: step.address, depth: 0, parent: index > 0 ? index - 1 : undefined }))
}

function pathReport(model: RootModel, { from, to }: { from: string; to: string }): Pick<Report, 'headline' | 'path' | 'stories'> {
  const path = pathBetween(model, from, to)
  const header = model.nodeAt(to).declaration?.header
  const first = model.step(path.to, `${path.to} comes first`, header ? [header] : [])
  const stories = path.paths.map(({ steps }, index) => ({
    title: index ? `Path ${index + 1}` : 'Shortest path',
    effects: '',
    destroys: false,
    rows: chainRows([first, ...steps.toReversed()]),
  }))
  return { headline: `${path.from} ${path.depends ? 'depends' : 'does not depend'} on ${path.to}`, path, stories }
}

/** Reports on the plan, or on the source alone when there is none. */
export function reportOf(model: RootModel, whole: PlanResult | undefined, options: ReportOptions): Report {
  const { cause, path, repository, origin = { source: 'run', workspace: model.options.workspace ?? 'default', stale: false } } = options
  const product = [PRODUCT_NAMES[whole?.flavour ?? model.options.flavour], whole?.terraformVersion].filter(Boolean).join(' ')
  const entryFile = model.configuration.root.definition.files[0]?.name ?? '.'
  const empty = {
    product,
    provenance: provenanceOf(undefined, path && 'one dependency', repository),
    pathPrefix: repository?.prefix ?? '',
    entryFile,
    remark: '',
    warnings: [],
    plan: undefined,
    path: undefined,
    edits: [],
    stories: [],
    findings: [],
    providers: [],
    fixes: [],
  }
  if (path) return { ...empty, ...pathReport(model, path) }
  if (cause !== undefined && !whole?.causes[cause - 1])
    throw new UserError(`There is no cause ${cause}.`, 'whyform why lists the causes with their numbers.')

  const plan = whole && cause !== undefined ? selectCause(whole, cause - 1) : whole
  const findings = cause === undefined ? mergeFindings(plan?.findings ?? [], sourceFindings(model, whole?.terraformVersion)) : []
  const offers = plan?.fixes ?? proposalsFor({ model, facts: undefined }).map(offerOf)
  const relevant = new Set(plan && relevantOffers(plan))
  const byProvider = [...groupBy(plan?.changes ?? [], ({ provider }) => provider)]
  const errors = [...model.diagnostics, ...(plan?.diagnostics ?? [])].filter(({ severity }) => severity === 'error')
  return {
    ...empty,
    provenance: provenanceOf(
      whole && { outcome: outcomeOf(whole), ...origin },
      cause === undefined ? undefined : `cause ${cause} of ${whole?.causes.length}`,
      repository,
    ),
    headline: plan ? headlineOf(plan) : 'Findings in the source',
    remark: plan ? remarksOf(plan).join(' ') : '',
    warnings: [...(plan?.warnings ?? []), ...errors.map(({ summary, range }) => `Error: ${withPlace(summary, range)}`)],
    plan,
    ...(plan && reviewOf(plan)),
    findings,
    providers: byProvider.flatMap(([provider, changes]) => {
      const addresses = Array.from(groupBy(changes, ({ block }) => block).values(), (alike) =>
        foldAddresses(alike.map(({ address }) => address)),
      )
      return provider === undefined ? [] : { provider, addresses }
    }),
    fixes: offers.filter((offer) => relevant.has(offer) || findings.some((finding) => cures(offer, finding))),
  }
}
