import { changeIdOf } from '../../core/plan/identity'
import type { ViewEdge, ViewNode } from '../../core/view/types'
import { ask } from '../backend'
import { explainChange } from '../causes/actions'
import { usePlan } from '../state/plan'
import { inspect, reveal } from '../state/selection'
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
  const change = usePlan.getState()?.changes.find(({ block }) => block === node.id)
  if (!change || options.scope.kind !== 'cause' || pathStart !== null) return chooseNode(node.id)
  return explainChange(changeIdOf(change), { openBlock: node.shape !== 'removed' })
}

export function chooseEdge(edge: ViewEdge): void {
  inspect({ kind: 'edge', edge, view: useGraph.getState().options })
  reveal(edge.range)
}

export function toggleModule({ id, shape }: ViewNode): void {
  if (shape === 'collapsed' || shape === 'expanded' || shape === 'fold') setExpanded([id], shape !== 'expanded')
}
