import { createStore, type StoreApi } from 'zustand'
import type { PlanResult } from '../../core/results/plan-result'
import { linksOf } from '../../core/view/links'
import { unusedFoldOf } from '../../core/view/nodes'
import type { Direction, ViewOptions, ViewScope } from '../../core/view/types'
import type { WorkspaceState } from '../../shared/api'
import type { Findings, ListedFinding } from '../state/findings'
import { watch } from '../state/lifetime'
import { isPredicting, type PredictionState } from '../state/prediction'
import type { Selection } from '../state/selection'
import { cycleScopeOf, detourFrom, homeAfter, OVERVIEW, type Home } from './following'

interface GraphState {
  options: ViewOptions
  /** The node to keep in sight when the picture for these options arrives. */
  attention: string | null
  /** Set while the user is choosing the other end of a path. */
  pathStart: string | null
  /** The address that the last view was of, when that view ended because the source lost it. */
  lost: string | null
}

const INITIAL: GraphState = { options: { scope: OVERVIEW, expanded: {}, showValues: false }, attention: null, pathStart: null, lost: null }

/** What the graph draws: the user's choice, or else what the results put first. */
export class GraphChoices {
  readonly store = createStore<GraphState>(() => INITIAL)
  #home: Home = { scope: OVERVIEW, chosen: false }
  /** The user has picked a view during this prediction, whose causes then count as a plan's. */
  #overrules = false

  constructor(
    workspace: StoreApi<WorkspaceState>,
    plans: StoreApi<PlanResult | null>,
    private readonly prediction: StoreApi<PredictionState>,
    findings: StoreApi<Findings>,
    private readonly selection: Selection,
    lifetime: AbortSignal,
  ) {
    const follow = (previous?: PlanResult | null): void => {
      const plan = this.#overrules ? prediction.getState().shown : plans.getState()
      this.#home = homeAfter(this.#home, plan, previous ?? null, findings.getState().findings)
      this.#draw()
    }
    let isStored = false
    watch(plans, lifetime, (_, before) => {
      // A stored plan only stands in for the first run, which may just as well have come before it was shown.
      if (isStored && !this.#home.chosen) this.#home = { scope: OVERVIEW, chosen: false }
      follow(isStored ? null : before)
      isStored = workspace.getState().plan?.source === 'cache'
    })
    watch(findings, lifetime, () => follow())
    watch(prediction, lifetime, (now, before) => {
      this.#overrules &&= isPredicting(now)
      // A plan that replaces another reaches this store first, and is followed above.
      if (now.prediction || before.prediction) follow()
    })
  }

  /** Ends the view of an address that the source no longer holds. */
  leave(lost: string): void {
    const { subject } = this.selection.store.getState()
    if (subject && ('address' in subject ? subject.address === lost : subject.kind === 'path')) this.selection.inspect(null)
    this.showOverview()
    this.store.setState({ lost })
  }

  showOverview(): void {
    this.#show(OVERVIEW)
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
    const choices = Object.fromEntries<boolean>([
      ...modules.map((address) => [address, open] as const),
      ...modules.map((address) => [unusedFoldOf(address), false] as const),
    ])
    this.#change({ expanded: { ...this.store.getState().options.expanded, ...choices } }, modules.length === 1 ? modules[0] : null)
  }

  #draw(): void {
    const state = this.prediction.getState()
    const predicted = isPredicting(state) && !this.#overrules ? state.shown : null
    const scope = (predicted && detourFrom(this.#home, predicted, state.familiar)) ?? this.#home.scope
    const lastPlan = state.prefersPlan || undefined
    const { options } = this.store.getState()
    if (JSON.stringify(scope) !== JSON.stringify(options.scope)) {
      this.store.setState({ options: { ...options, scope, expanded: {}, lastPlan }, attention: null, lost: null })
    } else if (lastPlan !== options.lastPlan) this.store.setState({ options: { ...options, lastPlan } })
  }

  #choose(scope: ViewScope): void {
    this.#home = { scope, chosen: true }
    this.#overrules = isPredicting(this.prediction.getState())
  }

  #change(changes: Partial<ViewOptions>, attention: string | null = null): void {
    this.store.setState(({ options }) => ({ options: { ...options, ...changes }, attention, lost: null }))
    this.#choose(this.store.getState().options.scope)
  }

  #show(scope: ViewScope, attention: string | null = null): void {
    this.#choose(scope)
    this.store.setState({ pathStart: null })
    if (JSON.stringify(scope) !== JSON.stringify(this.store.getState().options.scope)) this.#change({ scope, expanded: {} }, attention)
  }
}
