import { createStore, type StoreApi } from 'zustand'
import { causeIdsOf, leadingCauseIdsOf } from '../../core/results/identity'
import type { PlanResult } from '../../core/results/plan-result'
import { linksOf } from '../../core/view/links'
import type { Direction, ViewOptions, ViewScope } from '../../core/view/types'
import { isLoop, type Findings, type ListedFinding } from '../state/findings'
import { watch } from '../state/lifetime'
import { isPredicting, type PredictionState } from '../state/prediction'
import type { Selection } from '../state/selection'

interface GraphState {
  options: ViewOptions
  /** The node to keep in sight when the picture for these options arrives. */
  attention: string | null
  /** Set while the user is choosing the other end of a path. */
  pathStart: string | null
  /** The user has picked what to draw, so a new plan must leave it alone. */
  chosen: boolean
}

const INITIAL: GraphState = {
  options: { scope: { kind: 'overview' }, expanded: {}, showValues: false },
  attention: null,
  pathStart: null,
  chosen: false,
}

export function cycleScopeOf(finding: ListedFinding): ViewScope | undefined {
  return isLoop(finding) ? { kind: 'cycle', finding: finding.id, links: linksOf(finding.steps) } : undefined
}

/** A cycle is drawn first, or else the worst cause. Each stays for as long as it exists, so that saving does not move the picture. */
function afterResults(state: GraphState, plan: PlanResult | null, findings: ListedFinding[]): GraphState {
  const { options, chosen } = state
  const { scope } = options
  const causes = (
    plan ? (chosen && scope.kind === 'cause' && causeIdsOf(plan).includes(scope.id) ? [scope.id] : leadingCauseIdsOf(plan)) : []
  ).map((id): ViewScope => ({ kind: 'cause', id }))
  const loops = (failing: boolean): ViewScope[] =>
    findings.flatMap((finding) => ((finding.severity === 'error') === failing && cycleScopeOf(finding)) || [])
  // A loop that only might fail gives way to a plan that works.
  const candidates = [...loops(true), ...causes, ...loops(false)]
  const same = candidates.find((each) => nameOf(each) === nameOf(scope))
  const isGone = scope.kind === 'finding' && !findings.some(({ id }) => id === scope.finding)
  const followsResults = scope.kind === 'cause' || scope.kind === 'cycle' || isGone
  if (chosen && !followsResults) return state
  const stays = chosen || (same?.kind === 'cause' && candidates[0]?.kind === 'cause')
  const next = (stays && same) || candidates[0] || (scope.kind === 'cycle' || isGone ? INITIAL.options.scope : scope)
  if (JSON.stringify(next) === JSON.stringify(scope)) return state
  return { ...state, options: { ...options, scope: next, expanded: {} }, attention: null, chosen: chosen && next === same }
}

/** Tells one cause or cycle from another. */
export function nameOf(scope: ViewScope): string {
  return scope.kind === 'cause' ? scope.id : scope.kind === 'cycle' ? scope.finding : scope.kind
}

/** What the graph draws: the user's choice, or else what the results put first. */
export class GraphChoices {
  readonly store = createStore<GraphState>(() => INITIAL)

  constructor(
    prediction: StoreApi<PredictionState>,
    findings: StoreApi<Findings>,
    private readonly selection: Selection,
    lifetime: AbortSignal,
  ) {
    const followResults = (): void =>
      this.store.setState((state) => afterResults(state, prediction.getState().shown, findings.getState().findings))
    watch(prediction, lifetime, (now, before) => {
      if (now.shown === before.shown) return
      const { options, chosen } = this.store.getState()
      // A cause that was chosen in the plan must not hide what the first keystroke does.
      const givesWay = isPredicting(now) && !isPredicting(before) && options.scope.kind === 'cause'
      const lastPlan = now.prefersPlan || undefined
      this.store.setState({ chosen: chosen && !givesWay, options: lastPlan === options.lastPlan ? options : { ...options, lastPlan } })
      followResults()
    })
    watch(findings, lifetime, followResults)
  }

  showOverview(): void {
    this.#show({ kind: 'overview' })
  }

  focusOn(address: string, direction: Direction | 'both'): void {
    this.#show({ kind: 'focus', address, direction }, address)
  }

  showCause(id: string): void {
    this.#show({ kind: 'cause', id })
  }

  showFinding(finding: ListedFinding): void {
    const links = linksOf(finding.steps)
    if (links.length > 0) this.#show(cycleScopeOf(finding) ?? { kind: 'finding', finding: finding.id, links })
  }

  showPath(from: string, to: string, route = 0): void {
    this.#show({ kind: 'path', from, to, route })
    this.selection.inspect({ kind: 'path', from, to })
  }

  showImpact(address: string): void {
    this.#show({ kind: 'impact', address }, address)
    this.selection.inspect({ kind: 'impact', address })
  }

  startPath(address: string): void {
    this.store.setState({ pathStart: address })
  }

  cancelPath(): void {
    this.store.setState({ pathStart: null })
  }

  setShowValues(showValues: boolean): void {
    this.#change({ showValues })
  }

  setExpanded(modules: string[], open: boolean): void {
    const choices = Object.fromEntries(modules.map((address) => [address, open]))
    this.#change({ expanded: { ...this.store.getState().options.expanded, ...choices } }, modules.length === 1 ? modules[0] : null)
  }

  #change(changes: Partial<ViewOptions>, attention: string | null = null): void {
    this.store.setState(({ options }) => ({ options: { ...options, ...changes }, attention, chosen: true }))
  }

  #show(scope: ViewScope, attention: string | null = null): void {
    this.store.setState({ pathStart: null, chosen: true })
    if (JSON.stringify(scope) !== JSON.stringify(this.store.getState().options.scope)) this.#change({ scope, expanded: {} }, attention)
  }
}
