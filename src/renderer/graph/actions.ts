import { changeIdOf } from '../../core/results/identity'
import type { ViewEdge, ViewNode } from '../../core/view/types'
import { ask } from '../backend'
import { explainChange } from '../causes/actions'
import { useFindings } from '../state/findings'
import { usePlan } from '../state/plan'
import { inspect, reveal, revealStep } from '../state/selection'
import { setExpanded, showPath, useGraph } from './store'

/** Describes the node and opens its source, or ends the path that the user began. */
export async function chooseNode(address: string): Promise<void> {
  const { pathStart } = useGraph.getState()
  if (pathStart !== null) {
    if (pathStart !== address) showPath(pathStart, address)
    return
  }
  inspect({ kind: 'node', address })
  const { range } = await ask('nodeDetails', { address })
  if (range) reveal(range)
}

/** In a cascade the question is why a block changes, and a removed block has nothing else to show. */
export async function activateNode(node: ViewNode): Promise<void> {
  if (node.shape === 'fold') return toggleModule(node)
  const { options, pathStart } = useGraph.getState()
  if (options.scope.kind === 'cycle' && node.shape === 'removed') return inspect({ kind: 'finding', id: options.scope.finding })
  const change = usePlan.getState()?.changes.find(({ block }) => block === node.id)
  if (!change || options.scope.kind !== 'cause' || pathStart !== null) return chooseNode(node.id)
  return explainChange(changeIdOf(change), { openBlock: node.shape !== 'removed' })
}

/** In a cycle an edge is a step of the story, which stays in sight. */
export function chooseEdge(edge: ViewEdge): void {
  const { options } = useGraph.getState()
  const { scope } = options
  const cycle = scope.kind === 'cycle' ? useFindings.getState().findings.find(({ id }) => id === scope.finding) : undefined
  const step = cycle?.steps.find((each) => each.edge?.from === edge.from && each.edge.to === edge.to)
  if (cycle && step) {
    inspect({ kind: 'finding', id: cycle.id })
    revealStep(step)
    return
  }
  inspect({ kind: 'edge', edge, view: options })
  if (edge.range) reveal(edge.range)
}

export function toggleModule({ id, shape }: ViewNode): void {
  if (shape === 'collapsed' || shape === 'expanded' || shape === 'fold') setExpanded([id], shape !== 'expanded')
}

export function focusGraph(): void {
  document.querySelector<SVGElement>('.graph-canvas [tabindex="0"]')?.focus({ preventScroll: true })
}
