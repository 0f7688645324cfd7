import { blockAddressOf } from '../config/address'
import type { Graph, GraphNode } from '../graph/types'
import { isBlock } from './nodes'
import type { Match } from './types'

const MAX_MATCHES = 50
/** What else is printed with an address: several keys, a key that is still being typed, and Terraform's remarks. */
const NOT_IN_BLOCK_ADDRESS =
  /(?<!provider)\[(?:[^\]]*\]|[^\]]*$)|^\s*#|\((?:deposed|expand|close|destroy)[^)]*\)|\s(?:will|must) be\s.*|[:,]\s*$/g

/** The exact address first, then blocks and modules before values, then whole words before parts of them, then the shortest. */
export function search(graph: Graph, text: string): Match[] {
  const wanted = blockAddressOf(text).replace(NOT_IN_BLOCK_ADDRESS, '').trim().toLowerCase()
  const words = wanted.split(/\s+/)
  const fitOf = (address: string): number => {
    if (address.endsWith(`.${wanted}`)) return 0
    const parts = address.split(/[._-]/)
    return words.every((word) => parts.includes(word)) ? 1 : 2
  }
  const rankOf = (node: GraphNode, address: string): number =>
    address === wanted ? 0 : (isBlock(node) || node.child ? 1 : 4) + fitOf(address)
  return graph.nodes
    .flatMap((node) => {
      const address = node.address.toLowerCase()
      return !node.isEnd && words.every((word) => address.includes(word)) ? [{ node, rank: rankOf(node, address) }] : []
    })
    .toSorted((a, b) => a.rank - b.rank || a.node.address.length - b.node.address.length)
    .slice(0, MAX_MATCHES)
    .map(({ node: { address, kind } }) => ({ address, kind }))
}
