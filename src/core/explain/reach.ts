import { cached, groupBy, once } from '../base/collections'
import { beginningsOf } from '../config/address'
import type { Holder, SourceEdit } from '../edits/compare'
import { readersIn } from '../eval/files-read'
import type { Hops } from '../eval/sources'
import { plainAddress } from '../graph/describe'
import type { Edge, GraphNode } from '../graph/types'
import type { RootModel } from '../model/root-model'

/** For each block that a value can reach, the edge by which it first arrives. A start has none. */
type Reached = Map<string, Edge | undefined>

/** The blocks that an edit could alter directly, going by references alone. It keeps the trials to the edits that could matter. */
export class Reach {
  readonly #model: RootModel
  readonly #reached = new Map<string, Reached>()
  readonly #starts = new WeakMap<Holder, { addresses: string[]; reached: () => Reached }>()
  readonly #modulesByDir: () => Map<string | undefined, RootModel['configuration']['modules']>
  readonly #readers: () => string[]

  constructor(model: RootModel) {
    const { modules } = model.configuration
    this.#model = model
    this.#modulesByDir = once(() => groupBy(modules, ({ definition }) => definition?.dir))
    this.#readers = once(() => {
      const readers = new Set(modules.flatMap(({ definition }) => (definition ? readersIn(definition) : [])))
      return model.graph.nodes.flatMap(({ declaration, address }) => (declaration && readers.has(declaration) ? address : []))
    })
  }

  /** The addresses of the declarations that hold an edit: one for each call of its module, in either version. */
  startsOf(edit: SourceEdit): string[] {
    return this.#startOf(edit).addresses
  }

  touches(edit: SourceEdit, block: string): boolean {
    const reached = this.blocksOf(edit)
    // A block that has left the source is in no graph, but the calls around it may be.
    return reached.has(block) || (!this.#model.graph.byAddress.has(block) && beginningsOf(block).some((address) => reached.has(address)))
  }

  blocksOf(edit: SourceEdit): Reached {
    return this.#startOf(edit).reached()
  }

  /** The references that lead from an edit to a block, for an edit that left no trace in the block's value. */
  hopsTo(edit: SourceEdit, block: string): { from: string; hops: Hops | undefined } {
    const reached = this.blocksOf(edit)
    let hops: Hops | undefined
    let from = block
    for (let edge = reached.get(block); edge; edge = reached.get(from)) {
      const [origin] = edge.origins
      const address = plainAddress(edge.from)
      if (edge.kind === 'reference' && origin)
        hops = { hop: { kind: 'hop', owner: { address, block: address, kind: edge.from.kind }, span: origin.span }, next: hops }
      from = edge.to.address
    }
    return { from, hops }
  }

  #startOf(edit: SourceEdit): { addresses: string[]; reached: () => Reached } {
    const known = this.#starts.get(edit.holder)
    if (known) return known
    const { holder, old, key } = edit
    let addresses: string[] = []
    if (holder.kind === 'data') addresses = this.#readers()
    else if (holder.kind === 'declaration') {
      const former = old.configuration.modules.filter(({ definition }) => definition?.dir === holder.dir)
      const prefixes = new Set([...(this.#modulesByDir().get(holder.dir) ?? []), ...former].map(({ prefix }) => prefix))
      addresses = [...prefixes].flatMap((prefix) =>
        holder.keys.flatMap((name) => {
          if (name.startsWith('provider.'))
            return this.#model.graph.nodes.flatMap(({ kind, address, module }) =>
              kind === 'provider' && module.prefix === prefix ? address : [],
            )
          // An argument of a call reaches only its own variable.
          const input = name.startsWith('module.') && `${prefix}${name}.var.${/^[^.[]*/.exec(key.slice(name.length + 1))?.[0]}`
          return input && this.#model.graph.byAddress.has(input) ? input : prefix + name
        }),
      )
    }
    const start = { addresses, reached: once(() => cached(this.#reached, addresses.join(' '), () => this.#search(addresses))) }
    this.#starts.set(holder, start)
    return start
  }

  #search(starts: string[]): Reached {
    const reached: Reached = new Map(starts.map((address) => [address, undefined]))
    const carries = ({ kind, origins, to }: Edge): boolean =>
      kind === 'completion' ? to.kind === 'output' : kind !== 'depends_on' && origins.some(({ role }) => role !== 'condition')
    for (const address of reached.keys()) {
      const node: GraphNode | undefined = this.#model.graph.byAddress.get(address)
      // What passes through a managed resource is a knock-on effect of its change.
      for (const edge of !node || node.kind === 'resource' ? [] : node.dependents)
        if (carries(edge) && !reached.has(edge.from.address)) reached.set(edge.from.address, edge)
    }
    return reached
  }
}
