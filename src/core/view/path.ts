import { groupBy } from '../base/collections'
import { counted } from '../base/words'
import { edgePathsBetween } from '../explain/dependency-path'
import type { Edge } from '../graph/types'
import type { RootModel } from '../model/root-model'
import type { BareChange } from '../results/plan-result'
import { arcThrough, ArcView, nodeOf, type Arc } from './arcs'
import { tally } from './projection'
import { strongestKind } from './routes'
import type { Dependency, PathScope, Route, ViewNode } from './types'

/** How many steps are drawn at each end of a route that is too long to draw whole. */
const STEPS_AT_AN_END = 60
const FOLD = '(more)'

/** Shortest first, each from cause to effect. Two modules may each wait for a part of the other. */
function hopsBetween(model: RootModel, ends: Dependency): (Dependency & { hops: Edge[] })[] {
  const [one, other] = [model.nodeAt(ends.from), model.nodeAt(ends.to)]
  const ways = [[one, other] as const, ...(one === other ? [] : [[other, one] as const])]
  return ways
    .flatMap(([from, to]) =>
      edgePathsBetween(model, from, to).map((path) => ({ from: from.address, to: to.address, hops: path.toReversed() })),
    )
    .toSorted((a, b) => a.hops.length - b.hops.length)
}

export function routesBetween(model: RootModel, ends: Dependency): Route[] {
  return hopsBetween(model, ends).map(({ from, to, hops }) => ({ from, to, steps: hops.map((hop) => model.stepOf(hop)) }))
}

/** One route, with its nodes in order from cause to effect. */
export function pathView(model: RootModel, scope: PathScope, changes: BareChange[]): ArcView {
  const changesOf = groupBy(changes, ({ block }) => block)
  const drawn = (address: string, pinned: boolean): ViewNode => ({
    ...nodeOf(model.graph, address),
    ...tally(changesOf.get(address) ?? []),
    pinned,
  })
  const routes = hopsBetween(model, scope)
  const hops = routes[Math.min(scope.route ?? 0, routes.length - 1)]?.hops
  if (!hops) {
    const ends = [scope.from, scope.to].map((address) => model.nodeAt(address).address)
    const notes = [`Neither ${ends.join(' nor ')} waits for the other.`]
    return new ArcView(model, [], { nodes: [...new Set(ends)].map((address) => drawn(address, true)), notes })
  }

  const arcs = hops.map((hop) => arcThrough({ from: hop.from.address, to: hop.to.address }, [hop], strongestKind([hop])))
  const folded = Math.max(0, arcs.length - 2 * STEPS_AT_AN_END - 1)
  const shown = folded > 1 ? foldMiddle(arcs) : arcs
  const addresses = [...new Set(shown.flatMap(({ edge }) => [edge.to, edge.from]))]
  const fold: ViewNode = {
    id: FOLD,
    parent: null,
    kind: 'fold',
    shape: 'fold',
    name: counted(folded, 'more node'),
    caption: 'folded',
    actions: {},
    pinned: false,
  }
  return new ArcView(model, shown, {
    nodes: addresses.map((address, index) => (address === FOLD ? fold : drawn(address, index === 0 || index === addresses.length - 1))),
    notes: folded > 1 ? [`Folded ${counted(folded, 'node')} in the middle of the route.`] : [],
  })
}

function foldMiddle(arcs: Arc[]): Arc[] {
  const last = arcs.length - STEPS_AT_AN_END - 1
  return arcs.flatMap((arc, index) => {
    const { edge, hops } = arc
    if (index === STEPS_AT_AN_END) return arcThrough({ from: FOLD, to: edge.to }, hops, edge.kind)
    if (index === last) return arcThrough({ from: edge.from, to: FOLD }, hops, edge.kind)
    return index < STEPS_AT_AN_END || index > last ? arc : []
  })
}
