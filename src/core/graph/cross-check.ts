import type { GraphVerdict } from '../analysis/types'
import { UserError } from '../errors'
import type { Graph } from './types'
import { isResource } from './walk'

const MAX_LISTED = 50
const QUOTED = String.raw`"((?:[^"\\]|\\.)*)"`
const DOT_LINE = new RegExp(String.raw`^\s*${QUOTED}(?: -> ${QUOTED})?`, 'gm')

type Adjacency = Map<string, string[]>

/** Reads the default output of any version. Only the node that plans a block keeps the block's plain address. */
function parseDot(dot: string): Adjacency {
  const adjacency: Adjacency = new Map()
  const nameOf = (quoted: string): string => {
    const name = quoted.replace(/\\(.)/g, '$1').replace(/^\[root\] /, '')
    return /(^|\.)module\.[^.]+ \(expand\)$/.test(name) ? name : name.replace(/ \(expand\)$/, '')
  }
  for (const [, from = '', to] of dot.matchAll(DOT_LINE)) {
    const targets = adjacency.get(nameOf(from)) ?? []
    adjacency.set(nameOf(from), targets)
    if (to !== undefined) targets.push(nameOf(to))
  }
  return adjacency
}

/** For each resource, the set of resources that it reaches, as bits. */
function reachability(adjacency: Adjacency, bits: Map<string, bigint>): Map<string, bigint> {
  const reached = new Map<string, bigint>()
  const entered = new Set<string>()
  const stack = [...bits.keys()]
  for (let name = stack.at(-1); name !== undefined; name = stack.at(-1)) {
    const targets = adjacency.get(name) ?? []
    if (entered.has(name)) {
      stack.pop()
      if (!reached.has(name))
        reached.set(
          name,
          targets.reduce((all, target) => all | (bits.get(target) ?? 0n) | (reached.get(target) ?? 0n), 0n),
        )
    } else {
      entered.add(name)
      for (const target of targets) if (!entered.has(target)) stack.push(target)
    }
  }
  return reached
}

/** Compares reachability rather than edges, because `terraform graph` drops every edge that others imply. */
export function crossCheck(graph: Graph, dot: string): GraphVerdict {
  if (!/^\s*digraph/m.test(dot))
    throw new UserError('terraform graph did not print a graph.', 'Run it in a terminal to see what it prints.')
  const resources = graph.nodes.filter(isResource).map(({ address }) => address)
  const bits = new Map(resources.map((address, index) => [address, 1n << BigInt(index)]))
  const ours = reachability(new Map(graph.nodes.map((node) => [node.address, node.dependencies.map(({ to }) => to.address)])), bits)
  const theirs = reachability(parseDot(dot), bits)

  const surplus = (first: Map<string, bigint>, second: Map<string, bigint>): GraphVerdict['missing'] => {
    const pairs: GraphVerdict['missing'] = []
    for (const from of resources) {
      const extra = (first.get(from) ?? 0n) & ~(second.get(from) ?? 0n)
      if (extra === 0n || pairs.length >= MAX_LISTED) continue
      for (const [to, bit] of bits) if (extra & bit) pairs.push({ from, to })
    }
    return pairs.slice(0, MAX_LISTED)
  }
  const missing = surplus(theirs, ours)
  const invented = surplus(ours, theirs)
  return { agrees: missing.length + invented.length === 0, resourceCount: resources.length, missing, invented }
}
