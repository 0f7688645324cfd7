import { describeEdge, plainAddress, spansOf } from '../graph/describe'
import type { Edge, GraphNode } from '../graph/types'
import { isStructural } from '../graph/walk'
import { conditionsOf, type Watch } from '../graph/watch'
import type { UnquotedStep } from './reason'

const INDEXED_NOTE =
  'An entry with an index defers reads only from Terraform 1.6 on, and not in OpenTofu, so an upgrade alone can start this.'

const NOTES: Record<Watch['rule'], string> = {
  reference: 'Naming a resource directly acts like depends_on, even when the value is already known.',
  depends_on: 'A data source is not read while anything that its depends_on names has a change pending.',
  module: 'A data source is not read while anything that its module waits for has a change pending.',
  borrowed: 'From Terraform 1.8.1 on, naming a whole module also takes on that module’s own depends_on.',
  condition: 'A data source with a condition waits for all that it depends on, however indirectly.',
}

/** How a data source comes to wait for a resource. */
export interface Waiting {
  /** From the resource towards the data source, without the data source's own step. */
  steps: UnquotedStep[]
  /** For the data source's own step. */
  why: string
  spans: UnquotedStep['spans']
  more: Pick<UnquotedStep, 'note' | 'edge'>
}

/** `onward` leads from the watch's target to `resource`. */
export function tellWaiting(data: GraphNode, watch: Watch, onward: Edge[], resource: string): Waiting {
  const edges = [...watch.edges, ...onward]
  const written = edges.filter((edge) => !isStructural(edge))
  const own = written[0]?.from === data ? written.shift() : undefined
  const last = edges.at(-1)?.to.address ?? data.address
  // Each step reaches past a module's start and end, to where the next written edge begins.
  const reachOf = (index: number): string => written[index]?.from.address ?? last
  const steps = written.map((edge, index): UnquotedStep => {
    const isWatching = edge === watch.edges.at(-1)
    const target = `${edge.to.isEnd ? 'everything in ' : ''}${plainAddress(edge.to)}`
    const summary =
      isWatching && edge.from.child ? `Everything in ${edge.from.address}, data sources included, waits for ${target}` : describeEdge(edge)
    const note = isWatching && watch.indexed ? INDEXED_NOTE : undefined
    return {
      address: plainAddress(edge.from),
      summary,
      spans: spansOf(edge),
      note,
      edge: { from: edge.from.address, to: reachOf(index + 1) },
    }
  })
  const conditions = watch.rule === 'condition' ? conditionsOf(data).map(({ header }) => header) : []
  const spans = [...conditions.slice(0, 2), ...(own ? spansOf(own) : [])]
  const note = own === watch.edges.at(-1) && watch.indexed ? INDEXED_NOTE : NOTES[watch.rule]
  return {
    steps: steps.toReversed(),
    why: `the change to ${resource} must come first, so the result is unknown`,
    spans: spans.length > 0 || !data.declaration ? spans : [data.declaration.header],
    more: { note, edge: { from: data.address, to: reachOf(0) } },
  }
}
