import { create } from 'zustand'
import { causeIdsOf } from '../../core/results/identity'
import { linksOf } from '../../core/view/links'
import type { Direction, ViewScope, ViewOptions } from '../../core/view/types'
import { isLoop, useFindings, type ListedFinding } from '../state/findings'
import { usePlan } from '../state/plan'
import { inspect } from '../state/selection'
import { useWorkbench } from '../state/workbench'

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

export const useGraph = create<GraphState>(() => INITIAL)

useWorkbench.subscribe(({ workspace }, { workspace: before }) => {
  if (workspace?.folder !== before?.folder || workspace?.root !== before?.root) useGraph.setState(INITIAL)
})

export function cycleScopeOf(finding: ListedFinding): ViewScope | undefined {
  return isLoop(finding) ? { kind: 'cycle', finding: finding.id, links: linksOf(finding.steps) } : undefined
}

/** A cycle is drawn first, or else the worst cause. Each stays for as long as it exists, so that saving does not move the picture. */
function followResults(): void {
  const { options, chosen } = useGraph.getState()
  const { scope } = options
  const plan = usePlan.getState()
  const causes = (plan ? causeIdsOf(plan) : []).map((id): ViewScope => ({ kind: 'cause', id }))
  const { findings } = useFindings.getState()
  const loops = (failing: boolean): ViewScope[] =>
    findings.flatMap((finding) => ((finding.severity === 'error') === failing && cycleScopeOf(finding)) || [])
  // A loop that only might fail gives way to a plan that works.
  const candidates = [...loops(true), ...causes, ...loops(false)]
  const same = candidates.find((each) => nameOf(each) === nameOf(scope))
  const isGone = scope.kind === 'finding' && !findings.some(({ id }) => id === scope.finding)
  const followsResults = scope.kind === 'cause' || scope.kind === 'cycle' || isGone
  if (chosen && !followsResults) return
  const stays = chosen || (same?.kind === 'cause' && candidates[0]?.kind === 'cause')
  const next = (stays && same) || candidates[0] || (scope.kind === 'cycle' || isGone ? INITIAL.options.scope : scope)
  if (JSON.stringify(next) === JSON.stringify(scope)) return
  useGraph.setState({ options: { ...options, scope: next, expanded: {} }, attention: null, chosen: chosen && next === same })
}

/** Tells one cause or cycle from another. */
export function nameOf(scope: ViewScope): string {
  return scope.kind === 'cause' ? scope.id : scope.kind === 'cycle' ? scope.finding : scope.kind
}

usePlan.subscribe(followResults)
useFindings.subscribe(followResults)

function change(changes: Partial<ViewOptions>, attention: string | null = null): void {
  useGraph.setState(({ options }) => ({ options: { ...options, ...changes }, attention, chosen: true }))
}

function show(scope: ViewScope, attention: string | null = null): void {
  useGraph.setState({ pathStart: null, chosen: true })
  if (JSON.stringify(scope) !== JSON.stringify(useGraph.getState().options.scope)) change({ scope, expanded: {} }, attention)
}

export const showOverview = (): void => show({ kind: 'overview' })
export const focusOn = (address: string, direction: Direction | 'both'): void => show({ kind: 'focus', address, direction }, address)
export const showCause = (id: string): void => show({ kind: 'cause', id })

export function showFinding(finding: ListedFinding): void {
  const links = linksOf(finding.steps)
  if (links.length > 0) show(cycleScopeOf(finding) ?? { kind: 'finding', finding: finding.id, links })
}

export function showPath(from: string, to: string): void {
  show({ kind: 'path', from, to }, from)
  inspect({ kind: 'path', from, to })
}

export function showImpact(address: string): void {
  show({ kind: 'impact', address }, address)
  inspect({ kind: 'impact', address })
}

export const startPath = (address: string): void => useGraph.setState({ pathStart: address })
export const cancelPath = (): void => useGraph.setState({ pathStart: null })
export const setShowValues = (showValues: boolean): void => change({ showValues })

export function setExpanded(modules: string[], open: boolean): void {
  const choices = Object.fromEntries(modules.map((address) => [address, open]))
  change({ expanded: { ...useGraph.getState().options.expanded, ...choices } }, modules.length === 1 ? modules[0] : null)
}
