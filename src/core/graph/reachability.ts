import type { Graph } from './types'

const MAX_LISTED = 50

export type Adjacency = Map<string, string[]>

/** `from` waits for `to`. */
export interface Ordering {
  from: string
  to: string
}

export function adjacencyOf({ nodes }: Graph): Adjacency {
  return new Map(nodes.map((node) => [node.address, node.dependencies.map(({ to }) => to.address)]))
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

/** The first orderings among `resources` that `first` has and `second` lacks. */
export function surplusOrderings(resources: string[], first: Adjacency, second: Adjacency): Ordering[] {
  const bits = new Map(resources.map((address, index) => [address, 1n << BigInt(index)]))
  const [has, lacks] = [reachability(first, bits), reachability(second, bits)]
  const pairs: Ordering[] = []
  for (const from of resources) {
    const extra = (has.get(from) ?? 0n) & ~(lacks.get(from) ?? 0n)
    if (extra === 0n || pairs.length >= MAX_LISTED) continue
    for (const [to, bit] of bits) if (extra & bit && to !== from) pairs.push({ from, to })
  }
  return pairs.slice(0, MAX_LISTED)
}

/** The orderings between managed resources that an edit takes away. */
export function lostOrderings(before: Graph, after: Graph): Ordering[] {
  const kept = before.nodes.filter(({ kind, address }) => kind === 'resource' && after.byAddress.has(address))
  return surplusOrderings(
    kept.map(({ address }) => address),
    adjacencyOf(before),
    adjacencyOf(after),
  )
}
