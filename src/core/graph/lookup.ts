import { distance } from 'fastest-levenshtein'
import { UserError } from '../base/errors'
import { blockAddressOf } from '../config/address'
import type { Graph, GraphNode } from './types'

const MAX_SUGGESTIONS = 3

/** The candidates that `typed` most likely meant: a misspelling, or an address without its module. */
export function suggestions(typed: string, candidates: Iterable<string>): string[] {
  const tolerance = Math.max(2.5, typed.length / 5)
  const scored: [string, number][] = []
  for (const candidate of candidates) {
    const score = Math.min(
      distance(typed, candidate),
      distance(typed, candidate.slice(-typed.length)) + 0.5,
      candidate.includes(typed) ? 1 : Infinity,
    )
    if (score <= tolerance) scored.push([candidate, score])
  }
  return scored
    .toSorted(([a, scoreA], [b, scoreB]) => scoreA - scoreB || a.length - b.length)
    .slice(0, MAX_SUGGESTIONS)
    .map(([candidate]) => candidate)
}

/** Finds a node by its address, or by that of one of its instances. */
export function nodeAt(graph: Graph, typed: string): GraphNode {
  const address = blockAddressOf(typed.trim())
  const node = graph.byAddress.get(address)
  if (node) return node
  const opaque = graph.nodes.find(({ child }) => child && !child.definition && address.startsWith(child.prefix))
  if (opaque) throw new UserError(`${typed} is inside ${opaque.address}, which is not installed.`, 'Run terraform init, then try again.')
  const close = suggestions(
    address,
    [...graph.byAddress.keys()].filter((candidate) => !candidate.endsWith(')')),
  )
  throw new UserError(
    `There is nothing at the address ${typed}.`,
    close.length > 0 ? `Did you mean ${close.join(' or ')}?` : 'whyform graph lists every address.',
  )
}
