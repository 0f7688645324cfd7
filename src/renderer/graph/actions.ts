import type { ViewEdge, ViewNode } from '../../core/view/types'
import { ask } from '../backend'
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

export function chooseEdge(edge: ViewEdge): void {
  inspect({ kind: 'edge', edge, view: useGraph.getState().options })
  reveal(edge.range)
}

export function toggleModule({ id, shape }: ViewNode): void {
  if (shape === 'collapsed' || shape === 'expanded' || shape === 'fold') setExpanded([id], shape !== 'expanded')
}
