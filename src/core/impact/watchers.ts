import { groupBy } from '../base/collections'
import type { Uses } from '../eval/uses'
import { finishStep } from '../explain/use-steps'
import { tellWaiting } from '../explain/waiting'
import type { Edge, GraphNode } from '../graph/types'
import { watchesOf, type Watch } from '../graph/watch'
import type { RootModel } from '../model/root-model'
import type { Step } from '../results/step'

/** Finds the data sources that wait for a pending change to a managed resource. */
export class Watchers {
  readonly #model: RootModel
  readonly #uses: Uses
  readonly #byTarget: Map<GraphNode, { data: GraphNode; watch: Watch }[]>
  /** For each node that has been searched, its next edge towards the resource that it leads to. */
  readonly #onward = new Map<GraphNode, Edge | undefined>()

  constructor(model: RootModel, uses: Uses, terraformVersion: string | undefined) {
    const release = { flavour: model.options.flavour, version: terraformVersion }
    const watches = model.graph.nodes.flatMap((data) =>
      data.kind === 'data' ? watchesOf(data, release).map((watch) => ({ data, watch })) : [],
    )
    this.#model = model
    this.#uses = uses
    this.#byTarget = groupBy(watches, ({ watch }) => watch.target)
  }

  /** Leaves out what lies beyond a node that an earlier call has searched, so all calls together are linear. */
  *of(resource: GraphNode): Generator<{ data: GraphNode; steps: () => Step[] }> {
    const onward = this.#onward
    const queue = onward.has(resource) ? [] : [resource]
    const isSearched = queue.length === 0
    onward.set(resource, undefined)
    for (const node of isSearched ? [resource] : queue) {
      for (const { data, watch } of this.#byTarget.get(node) ?? []) {
        if ((watch.deep || node === resource) && this.#uses.mayExist(data)) yield { data, steps: () => this.#tell(data, watch, resource) }
      }
      for (const edge of isSearched ? [] : node.dependents) {
        if (onward.has(edge.from)) continue
        onward.set(edge.from, edge)
        queue.push(edge.from)
      }
    }
  }

  #tell(data: GraphNode, watch: Watch, resource: GraphNode): Step[] {
    const edges: Edge[] = []
    for (let edge = this.#onward.get(watch.target); edge; edge = this.#onward.get(edge.to)) edges.push(edge)
    const { steps, why, spans, more } = tellWaiting(data, watch, edges, resource.address)
    return [...steps, { address: data.address, summary: `${data.address} is read during apply: ${why}`, spans, ...more }].map((step) =>
      finishStep(this.#model, step),
    )
  }
}
