import { create } from 'zustand'
import { causeIdsOf } from '../../core/plan/identity'
import type { Direction, Scope, ViewOptions } from '../../core/view/types'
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

// The worst cause is drawn first, and then stays for as long as the plan has it, so that saving does not move the picture.
usePlan.subscribe((plan) => {
  const { options, chosen } = useGraph.getState()
  const ids = plan ? causeIdsOf(plan) : []
  const replaceable = options.scope.kind === 'cause' ? !ids.includes(options.scope.id) : !chosen
  if (ids[0] !== undefined && replaceable) {
    useGraph.setState({ options: { ...options, scope: { kind: 'cause', id: ids[0] }, expanded: {} }, attention: null })
  }
})

function change(changes: Partial<ViewOptions>, attention: string | null = null): void {
  useGraph.setState(({ options }) => ({ options: { ...options, ...changes }, attention, chosen: true }))
}

function show(scope: Scope, attention: string | null = null): void {
  useGraph.setState({ pathStart: null, chosen: true })
  if (JSON.stringify(scope) !== JSON.stringify(useGraph.getState().options.scope)) change({ scope, expanded: {} }, attention)
}

export const showOverview = (): void => show({ kind: 'overview' })
export const focusOn = (address: string, direction: Direction | 'both'): void => show({ kind: 'focus', address, direction }, address)
export const showCause = (id: string): void => show({ kind: 'cause', id })

export function showPath(from: string, to: string): void {
  show({ kind: 'path', from, to }, from)
  inspect({ kind: 'path', from, to })
}

export const startPath = (address: string): void => useGraph.setState({ pathStart: address })
export const cancelPath = (): void => useGraph.setState({ pathStart: null })
export const setShowValues = (showValues: boolean): void => change({ showValues })

export function setExpanded(modules: string[], open: boolean): void {
  const choices = Object.fromEntries(modules.map((address) => [address, open]))
  change({ expanded: { ...useGraph.getState().options.expanded, ...choices } }, modules.length === 1 ? modules[0] : null)
}
