import { cached, groupBy, once } from '../base/collections'
import { beginningsOf } from '../config/address'
import type { Edge, GraphNode } from '../graph/types'
import { downstreamOf, isResource, pathTo, searchFrom, type Arrivals } from '../graph/walk'
import { watchesOf, type Watch } from '../graph/watch'
import type { Span } from '../hcl/source'
import type { InstanceChange } from '../plan/types'
import type { Facts } from './facts'
import { MAX_ROOTS } from './flows'
import { subjectStep, type Reason } from './reason'
import { tellWaiting } from './waiting'

interface Reached {
  arrivals: Arrivals
  /** Resources with a pending change, nearest first. */
  resources: GraphNode[]
}

/** Finds the pending changes for which a data source with known arguments still waits. */
export class Deferrals {
  readonly #facts: Facts
  readonly #pending: Map<string, InstanceChange[]>
  readonly #leadsToPending: () => Set<GraphNode>
  readonly #reached = new Map<GraphNode, Reached>()
  readonly #byModule = new Map<string, Map<string, InstanceChange[]>>()
  readonly #watches = new Map<GraphNode, Watch[]>()

  constructor(facts: Facts) {
    const { byAddress } = facts.model.graph
    this.#facts = facts
    this.#pending = groupBy(
      facts.pending.filter(({ key, deposed }) => !key.startsWith('data.') && !deposed),
      ({ block }) => watchedAs(block, byAddress),
    )
    this.#leadsToPending = once(() => downstreamOf([...this.#pending.keys()].flatMap((block) => byAddress.get(block) ?? [])))
  }

  reasons(read: InstanceChange): Reason[] {
    const { plan, model } = this.#facts
    const data = model.graph.byAddress.get(read.block)
    if (!data) return []
    const reasons = new Map<InstanceChange, Reason>()
    for (const watch of cached(this.#watches, data, () => watchesOf(data, { flavour: plan.flavour, version: plan.terraformVersion }))) {
      const reached = watch.deep ? this.#search(watch.target) : undefined
      for (const resource of reached?.resources ?? [watch.target]) {
        const onward = (): Edge[] =>
          reached && resource !== watch.target ? pathTo(reached.arrivals, resource, (node) => node === watch.target) : []
        for (const change of this.#pendingFor(read, data, resource)) {
          if (reasons.size >= MAX_ROOTS) return [...reasons.values()]
          if (!reasons.has(change)) reasons.set(change, waitReason(read, data, watch, onward, change))
        }
      }
    }
    return [...reasons.values()]
  }

  /** The pending changes whose values could reach a block's arguments, going by references alone. */
  changesUsedBy(node: GraphNode, user: InstanceChange): { upstream: InstanceChange; span: Span }[] {
    const carriesValue = ({ from, kind }: Edge): boolean =>
      (from === node || !isResource(from)) && (kind === 'reference' || kind === 'completion')
    const arrivals = searchFrom(node.dependencies, carriesValue)
    const used = [...arrivals.keys()].flatMap((resource) => {
      const span = pathTo(arrivals, resource, (start) => start === node)[0]?.origins[0]?.span
      return span ? this.#pendingFor(user, node, resource).map((upstream) => ({ upstream, span })) : []
    })
    return used.slice(0, MAX_ROOTS)
  }

  #pendingFor(read: InstanceChange, data: GraphNode, resource: GraphNode): InstanceChange[] {
    const all = this.#pending.get(resource.address) ?? []
    if (watchesEveryInstance(data, resource)) return all
    return cached(this.#byModule, resource.address, () => groupBy(all, ({ module }) => module)).get(read.module) ?? []
  }

  #search(target: GraphNode): Reached {
    return cached(this.#reached, target, () => {
      const relevant = this.#leadsToPending()
      const reached: Reached = { arrivals: new Map(), resources: [] }
      const queue = new Set([target])
      for (const node of queue) {
        if (this.#pending.has(node.address) && reached.resources.push(node) === MAX_ROOTS) break
        for (const edge of node.dependencies) {
          if (queue.has(edge.to) || !relevant.has(edge.to)) continue
          queue.add(edge.to)
          reached.arrivals.set(edge.to, edge)
        }
      }
      return reached
    })
  }
}

/** Terraform leaves out other instances of a module only when the resource and the data source are in the very same one. */
export const watchesEveryInstance = (data: GraphNode, resource: GraphNode): boolean => resource.isEnd || resource.module !== data.module

/** A block that has left the source is still part of its module, so whatever waits for the module's end waits for it. */
export function watchedAs(block: string, byAddress: Map<string, GraphNode>): string {
  if (byAddress.has(block)) return block
  return (
    beginningsOf(block)
      .map((address) => `${address} (end)`)
      .find((end) => byAddress.has(end)) ?? block
  )
}

function waitReason(read: InstanceChange, data: GraphNode, watch: Watch, onward: () => Edge[], change: InstanceChange): Reason {
  const tell = (): ReturnType<Reason['tell']> => {
    const { steps, why, spans, more } = tellWaiting(data, watch, onward(), change.address)
    const isSibling =
      change.module !== '' &&
      read.block.startsWith(change.block.slice(0, -change.key.length)) &&
      !read.address.startsWith(`${change.module}.`)
    const note = isSibling ? `That change is in another instance of the module, but Terraform counts it. ${more.note}` : more.note
    return { steps: [...steps, subjectStep(read, why, spans, { ...more, note })] }
  }
  return { subject: read, decisive: true, upstream: { change }, tell }
}
