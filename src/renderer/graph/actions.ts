import { changeIdOf } from '../../core/results/identity'
import type { Dependency, ViewEdge, ViewNode, ViewOptions } from '../../core/view/types'
import { ask } from '../backend'
import { explainChange } from '../causes/actions'
import type { OpenRoot } from '../state/root'
import { attempt } from '../state/shell'

/** Describes the node and opens its source, or ends the path that the user began. */
export async function chooseNode(root: OpenRoot, address: string): Promise<void> {
  const { pathStart } = root.graph.store.getState()
  if (pathStart !== null) {
    if (pathStart !== address) root.graph.showPath(pathStart, address)
    return
  }
  root.selection.inspect({ kind: 'node', address })
  const { range } = await ask('nodeDetails', { address }, root.signal)
  if (range) root.selection.reveal(range)
}

/** In a cascade the question is why a block changes, and a removed block has nothing else to show. */
export async function activateNode(root: OpenRoot, node: ViewNode): Promise<void> {
  if (node.shape === 'fold') return toggleModule(root, node)
  const { options, pathStart } = root.graph.store.getState()
  if (options.scope.kind === 'cycle' && node.shape === 'removed')
    return root.selection.inspect({ kind: 'finding', id: options.scope.finding })
  const change = root.prediction.shown?.changes.find(({ block }) => block === node.id)
  if (!change || options.scope.kind !== 'cause' || pathStart !== null) return chooseNode(root, node.id)
  return explainChange(root, changeIdOf(change), { openBlock: node.shape !== 'removed' })
}

/** In a cycle or a path an edge is a step of the story, which stays in sight. */
export function chooseEdge(root: OpenRoot, edge: ViewEdge): void {
  const { options } = root.graph.store.getState()
  const { scope } = options
  if (scope.kind === 'path') return attempt(chooseRouteStep(root, options, scope, edge))
  const cycle = scope.kind === 'cycle' ? root.findings.getState().findings.find(({ id }) => id === scope.finding) : undefined
  const step = cycle?.steps.find((each) => each.edge?.from === edge.from && each.edge.to === edge.to)
  if (cycle && step) {
    root.selection.inspect({ kind: 'finding', id: cycle.id })
    root.selection.revealStep(step)
    return
  }
  root.selection.inspect({ kind: 'edge', edge, view: options })
  if (edge.range) root.selection.reveal(edge.range)
}

async function chooseRouteStep(root: OpenRoot, view: ViewOptions, { from, to }: Dependency, { id }: ViewEdge): Promise<void> {
  const step = (await ask('viewEdge', { view, id }, root.signal))?.steps[0]
  root.selection.inspect({ kind: 'path', from, to })
  if (step) root.selection.revealStep(step)
}

export function toggleModule(root: OpenRoot, { id, shape }: ViewNode): void {
  if (shape === 'collapsed' || shape === 'expanded' || shape === 'fold') root.graph.setExpanded([id], shape !== 'expanded')
}

export function focusGraph(): void {
  document.querySelector<SVGElement>('.graph-canvas [tabindex="0"]')?.focus({ preventScroll: true })
}
