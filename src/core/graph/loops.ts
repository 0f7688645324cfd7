import { groupBy } from '../base/collections'

/** `from` waits for `to`. Vertices are numbered from 0. */
export interface Arc {
  from: { index: number }
  to: { index: number }
}

/** Links visited in the search for one tangle's shortest loop. */
const SEARCH_BUDGET = 200_000

interface Visit<L> {
  links: L[]
  followed: number
  order: number
  lowest: number
  component: number | undefined
}

/**
 * The links that lie on a loop, grouped by strongly connected component.
 * This is Tarjan's algorithm without recursion, as a chain can be longer than the call stack.
 */
export function findTangles<L extends Arc>(links: readonly L[]): L[][] {
  const visits: Visit<L>[] = []
  const visitOf = ({ index }: Arc['from']): Visit<L> =>
    (visits[index] ??= { links: [], followed: 0, order: 0, lowest: 0, component: undefined })
  for (const link of links) visitOf(link.from).links.push(link)
  const path: Visit<L>[] = []
  const open: Visit<L>[] = []
  let count = 0
  const enter = (visit: Visit<L>): void => {
    visit.order = visit.lowest = ++count
    path.push(visit)
    open.push(visit)
  }
  for (const { from } of links) {
    if (!visitOf(from).order) enter(visitOf(from))
    for (let visit = path.at(-1); visit; visit = path.at(-1)) {
      const link = visit.links[visit.followed++]
      if (link) {
        const next = visitOf(link.to)
        if (!next.order) enter(next)
        else if (next.component === undefined) visit.lowest = Math.min(visit.lowest, next.order)
        continue
      }
      path.pop()
      const caller = path.at(-1)
      if (caller) caller.lowest = Math.min(caller.lowest, visit.lowest)
      if (visit.lowest === visit.order) for (const member of open.splice(open.lastIndexOf(visit))) member.component = visit.order
    }
  }
  const inner = links.filter(({ from, to }) => visitOf(from).component === visitOf(to).component)
  return [...groupBy(inner, ({ from }) => visitOf(from).component).values()]
}

function loopThrough<L extends Arc>(start: number, outgoing: Map<number, L[]>, shorterThan: number): L[] | undefined {
  const arrivals = new Map<number, L>()
  let frontier = [start]
  for (let length = 1; length < shorterThan && frontier.length > 0 && !arrivals.has(start); length++) {
    const links = frontier.flatMap((vertex) => outgoing.get(vertex) ?? [])
    frontier = []
    for (const link of links) {
      if (arrivals.has(link.to.index)) continue
      arrivals.set(link.to.index, link)
      frontier.push(link.to.index)
    }
  }
  const loop: L[] = []
  for (let link = arrivals.get(start); link; link = link.from.index === start ? undefined : arrivals.get(link.from.index)) loop.push(link)
  return loop.length > 0 ? loop.toReversed() : undefined
}

/** The shortest loop in a tangle. In one too large to search from every vertex, the shortest through a sample of them. */
export function shortestLoop<L extends Arc>(tangle: readonly L[]): L[] {
  const outgoing = groupBy(tangle, ({ from }) => from.index)
  const searches = Math.ceil(SEARCH_BUDGET / tangle.length)
  let best: L[] | undefined
  const search = (starts: number[]): void => {
    const stride = Math.ceil(starts.length / searches)
    for (const start of starts.filter((_, at) => at % stride === 0)) best = loopThrough(start, outgoing, best?.length ?? Infinity) ?? best
  }
  search([...outgoing.keys()])
  // Most loops of a large tangle share the one link that is at fault, so shorter ones cross the best so far.
  if (outgoing.size > searches) search(best?.map(({ from }) => from.index) ?? [])
  return best ?? []
}
