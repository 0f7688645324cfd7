import type { Graph, GraphNode } from '../graph/types'
import { isBlock } from './nodes'
import type { Match } from './types'

const MAX_MATCHES = 50

/** Addresses that hold every word: the exact one first, then blocks and modules before values, then a whole name before a part, then the shortest. */
export function search(graph: Graph, text: string): Match[] {
  const wanted = text.trim().toLowerCase()
  const words = wanted.split(/\s+/)
  const rankOf = (node: GraphNode, address: string): number =>
    address === wanted ? 0 : (isBlock(node) || node.child ? 1 : 3) + Number(!address.endsWith(`.${wanted}`))
  return graph.nodes
    .flatMap((node) => {
      const address = node.address.toLowerCase()
      return !node.isEnd && words.every((word) => address.includes(word)) ? [{ node, rank: rankOf(node, address) }] : []
    })
    .toSorted((a, b) => a.rank - b.rank || a.node.address.length - b.node.address.length)
    .slice(0, MAX_MATCHES)
    .map(({ node: { address, kind } }) => ({ address, kind }))
}
