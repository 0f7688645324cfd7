import { UserError } from '../base/errors'
import { adjacencyOf, surplusOrderings, type Adjacency } from './reachability'
import type { GraphVerdict, Graph } from './types'
import { isResource } from './walk'

const QUOTED = String.raw`"((?:[^"\\]|\\.)*)"`
const DOT_LINE = new RegExp(String.raw`^\s*${QUOTED}(?: -> ${QUOTED})?`, 'gm')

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

/** Compares reachability rather than edges, because `terraform graph` drops every edge that others imply. */
export function crossCheck(graph: Graph, dot: string): GraphVerdict {
  if (!/^\s*digraph/m.test(dot))
    throw new UserError('terraform graph did not print a graph.', 'Run it in a terminal to see what it prints.')
  const resources = graph.nodes.filter(isResource).map(({ address }) => address)
  const [ours, theirs] = [adjacencyOf(graph), parseDot(dot)]
  const missing = surplusOrderings(resources, theirs, ours)
  const invented = surplusOrderings(resources, ours, theirs)
  return { agrees: missing.length + invented.length === 0, resourceCount: resources.length, missing, invented }
}
