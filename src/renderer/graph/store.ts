import { create } from 'zustand'
import type { Direction, Link, Scope, ViewOptions } from '../../core/view/types'
import { inspect } from '../state/selection'
import { useWorkbench } from '../state/workbench'

interface GraphState {
  options: ViewOptions
  /** The node to keep in sight when the picture for these options arrives. */
  attention: string | null
  /** Set while the user is choosing the other end of a path. */
  pathStart: string | null
}

const INITIAL: GraphState = { options: { scope: { kind: 'overview' }, expanded: {}, showValues: false }, attention: null, pathStart: null }

export const useGraph = create<GraphState>(() => INITIAL)

useWorkbench.subscribe(({ workspace }, { workspace: before }) => {
  if (workspace?.folder !== before?.folder || workspace?.root !== before?.root) useGraph.setState(INITIAL)
})

function change(changes: Partial<ViewOptions>, attention: string | null = null): void {
  useGraph.setState(({ options }) => ({ options: { ...options, ...changes }, attention }))
}

function show(scope: Scope, attention: string | null = null): void {
  cancelPath()
  // Showing the same cause again after each plan must not move the picture.
  if (JSON.stringify(scope) !== JSON.stringify(useGraph.getState().options.scope)) change({ scope, expanded: {} }, attention)
}

export const showOverview = (): void => show({ kind: 'overview' })
export const focusOn = (address: string, direction: Direction | 'both'): void => show({ kind: 'focus', address, direction }, address)
/** Draws a cause's cascade or a cycle. `nodes` are drawn even when they are values or no link touches them. */
export const showLinks = (title: string, links: Link[], nodes: string[] = []): void =>
  show({ kind: 'links', title, links, nodes }, nodes[0])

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
