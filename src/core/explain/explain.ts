import { ACTIONS, countActions, type Action } from '../base/actions'
import { cached, lastOfEach } from '../base/collections'
import { inFileOrder } from '../base/range'
import { rangeOf } from '../hcl/source'
import { unusualProvider } from '../model/providers'
import { terraformReason } from '../plan/action-reasons'
import type { InstanceChange } from '../plan/types'
import type { Edit } from '../results/edit'
import type { Cause, Change, PlanResult } from '../results/plan-result'
import { gapSummary, type Step } from '../results/step'
import { Chains, type ChainLink } from './chains'
import { withCreatesFirst } from './creates-first'
import type { Facts } from './facts'
import { Investigation, type ChangeReasons, type GivenReasons } from './investigation'
import { Ledger } from './ledger'
import { arrivalStep } from './lifecycle'
import { behindAdvice, behindBase, markPendingOnBase } from './on-base'
import { spanKey, type UnquotedStep, type CauseOrigin, type Reason, type Subject } from './reason'
import { finishStep } from './use-steps'
import { planWarnings } from './warnings'

/** A change lists up to `MAX_ROOTS` roots, and tells the chains of this many. */
const MAX_CHAINS = 8

const NO_EDITS = { edits: [] as Edit[], baseline: undefined, places: new Map<string, number>() }

export type Explanation = Pick<PlanResult, 'changes' | 'outputs' | 'moves' | 'causes' | 'steps' | 'warnings' | 'edits' | 'baseline'>

/** Traces every planned change to its origins. */
export class Explainer {
  readonly facts: Facts
  readonly #investigation: Investigation
  readonly #chains: Chains
  readonly #steps: Step[] = []
  readonly #stepIndexes = new Map<string, number>()
  readonly #told = new Map<Reason, number[]>()
  readonly #origins = new Map<string, { origin: CauseOrigin; index: number }>()

  constructor(facts: Facts, given?: GivenReasons) {
    this.facts = facts
    this.#investigation = new Investigation(facts, given)
    this.#chains = new Chains(this.#investigation.reasonsByChange)
  }

  explain(): Explanation {
    const { facts } = this
    const { reasonsByChange, outputs, mismatched } = this.#investigation
    const changes = Array.from(reasonsByChange, ([change, found]) => this.#change(change, found, change))
    const changedOutputs = Array.from(outputs, ([subject, found]) => this.#change(subject, found))
    const moves = facts.plan.changes
      .flatMap((change) => (change.action === 'no-op' && arrivalStep(facts, change)) || [])
      .map((unquoted) => finishStep(this.facts.model, unquoted))
    const { blame, isFirstApply } = this.#investigation
    const results = [...changes, ...changedOutputs]
    const subjects = [...reasonsByChange, ...outputs].map(([subject, { reasons }], index): [Subject, Reason[], Change] => [
      subject,
      reasons,
      results[index] as Change,
    ])
    const ledger = new Ledger(facts, blame, reasonsByChange, (reason) => this.#chains.tell(reason))
    // Against an empty state, no edit makes any difference.
    const { edits, baseline, places } = isFirstApply && changes.length > 0 ? NO_EDITS : ledger.close(subjects, changes.length)
    const causes = this.#causes(changes, changedOutputs, places)
    if (baseline?.base !== undefined) {
      const behind = behindBase(blame, results)
      markPendingOnBase(changes, changedOutputs, causes, edits, behind)
      if (behind.size > 0) baseline.advice = [baseline.advice ?? [], behindAdvice(baseline.base, behind)].flat().join(' ')
    }
    return {
      changes,
      outputs: changedOutputs,
      moves,
      causes,
      edits,
      baseline,
      steps: this.#steps,
      warnings: planWarnings(facts, mismatched),
    }
  }

  /** The roots and steps behind something that is not itself a planned change, such as an unknown `count`. */
  trace(reasons: Reason[]): { roots: string[]; steps: Step[] } {
    const links = this.#chains.of(reasons)
    const indexes = links.slice(0, MAX_CHAINS).flatMap((link) => this.#stepsOn(link))
    const steps = lastOfEach(indexes).flatMap((index) => this.#steps[index] ?? [])
    return { roots: [...new Set(links.map(({ root }) => root))], steps }
  }

  /** The same for a planned change: what forces it, and not what rides along. */
  traceChange(change: InstanceChange): { roots: string[]; steps: Step[] } {
    return this.trace(this.#investigation.reasonsByChange.get(change)?.reasons.filter(({ decisive }) => decisive) ?? [])
  }

  #change({ address, block, action, foreseen }: Subject, { reasons, rows, isCosmetic }: ChangeReasons, instance?: InstanceChange): Change {
    this.facts.checkpoint()
    const links = this.#chains.of(reasons.filter(({ decisive }) => decisive))
    const arrival = instance && arrivalStep(this.facts, instance)
    const chains = links.slice(0, MAX_CHAINS).map((link) => {
      const steps = this.#stepsOn(link)
      const { origin, root } = link
      const known = cached(this.#origins, origin.key, () => ({ origin, index: this.#origins.size }))
      // An edit that one change is proven to follow from is no guess.
      if (known.origin.uncertain && !origin.uncertain) known.origin = origin
      if (arrival) steps.splice(-1, 0, this.#intern(arrival))
      if (instance || links.length === 1) return { cause: known.index, root, steps }
      const isOwn = (reason: Reason): boolean => this.#chains.of([reason]).some((each) => each.origin.key === origin.key)
      return { cause: known.index, root, steps, parts: reasons.filter(isOwn).map(({ path = [] }) => path) }
    })
    const header = this.facts.model.graph.byAddress.get(block)?.declaration?.header
    return {
      address,
      block,
      declared: header && rangeOf(header),
      action: foreseen?.isAskedAnew ? 'read' : (action as Action),
      foreseen,
      deposed: instance?.deposed,
      forgetsOld: instance?.forgetsOld || undefined,
      reason: foreseen ? undefined : instance && terraformReason(instance),
      provider: unusualProvider(this.facts.model, block),
      knockOn: links.every(({ length }) => length > 1),
      uncertain: chains.some(({ steps }) => steps.some((index) => this.#steps[index]?.uncertain)),
      roots: [...new Set(links.map(({ root }) => root))],
      chains,
      attributes: rows(),
      cosmetic: isCosmetic?.() || undefined,
      createsFirst: instance?.createsFirst || undefined,
    }
  }

  #stepsOn(link: ChainLink): number[] {
    return this.#chains.reasonsOn(link).flatMap((reason) => {
      if (typeof reason === 'number') return this.#intern({ address: link.root, summary: gapSummary(reason), spans: [] })
      return cached(this.#told, reason, () => {
        const { steps } = this.#chains.tell(reason)
        const { block, createsFirst, forgetsOld } = reason.subject
        const ordered = (step: UnquotedStep): UnquotedStep =>
          createsFirst && !forgetsOld && step === steps.at(-1) ? withCreatesFirst(step, this.facts.model.graph.byAddress.get(block)) : step
        return steps.map((step) => this.#intern(ordered(step)))
      })
    })
  }

  #intern(unquoted: UnquotedStep): number {
    const key = [unquoted.root, unquoted.address, unquoted.summary, unquoted.note, ...unquoted.spans.map(spanKey)].join('\n')
    return cached(this.#stepIndexes, key, () => this.#steps.push(finishStep(this.facts.model, unquoted)) - 1)
  }

  /** Sorts the causes, most destructive first, and renumbers the chains to match. */
  #causes(changes: Change[], outputs: Change[], editPlaces: Map<string, number>): Cause[] {
    const members = Array.from(this.#origins.values(), (): number[] => [])
    const byHarm = [...changes.entries()].sort(([, a], [, b]) => ACTIONS.indexOf(a.action) - ACTIONS.indexOf(b.action))
    for (const [index, { chains }] of byHarm) for (const cause of new Set(chains.map((chain) => chain.cause))) members[cause]?.push(index)
    const causes = Array.from(
      this.#origins.values(),
      ({ origin: { kind, title, span, range, before, after, uncertain = false, edit, sweep }, index }): Cause => {
        const own = members[index] ?? []
        const counts = countActions(own.flatMap((member) => changes[member] ?? []))
        return {
          kind,
          title,
          range: span ? rangeOf(span) : range,
          before,
          after,
          uncertain,
          counts,
          changes: own,
          edit: edit && editPlaces.get(edit.id),
          ...(sweep && { sweep }),
        }
      },
    )
    const harm = ({ counts }: Cause): number[] => [counts.delete + counts.replace, ...ACTIONS.map((action) => counts[action])]
    const sorted = causes.toSorted(
      (a, b) =>
        harm(b)
          .map((count, index) => count - (harm(a)[index] ?? 0))
          .find(Boolean) ?? inFileOrder(a.range, b.range),
    )
    const places = new Map(sorted.map((cause, place) => [cause, place]))
    for (const chain of [...changes, ...outputs].flatMap(({ chains }) => chains))
      chain.cause = places.get(causes[chain.cause] as Cause) ?? 0
    return sorted
  }
}
