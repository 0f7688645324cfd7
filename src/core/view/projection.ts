import type { ActionCounts, Foreseen } from '../base/actions'
import { append } from '../base/collections'
import { counted } from '../base/words'
import type { ModuleNode } from '../config/types'
import type { Graph, GraphNode } from '../graph/types'
import { rangeOf } from '../hcl/source'
import type { Impact } from '../impact/impact'
import type { RootModel } from '../model/root-model'
import { causeIndexOf, onlyAdds } from '../results/identity'
import { chiefChangesOf, type BareChange, type Change, type PlanResult } from '../results/plan-result'
import { addTyped } from './additions'
import { isBlock, lineageOf } from './nodes'
import { placementOf, type Place, type Placement } from './placement'
import { Routes, type Connection } from './routes'
import { subgraphOf } from './scope'
import { thin } from './thinning'
import type { GraphScope, View, ViewEdge, ViewNode, ViewOptions } from './types'
import { unusedIn } from './unused'
import { nameOf, typesAmong } from './words'

/** A view, with what is needed to trace it back to the full graph. */
export interface Projection {
  view: View
  placeOf: Placement['placeOf']
  routes: Routes
  /** By the id of the view edge. */
  connections: Map<string, Connection>
}

/** What a workbench knows beyond the source and the plan. */
export interface Knowledge {
  /** Of the files as they were saved when the plan came. */
  planned?: (() => Graph) | undefined
  isVacant?: (node: GraphNode) => boolean
}

const MAX_REMOVED = 60
/** Up to how many nodes an overview has room to say what its closed modules hold. */
const MAX_DESCRIBED = 16

/** `changes` are counted on the nodes. */
export function project(
  model: RootModel,
  plan: PlanResult | undefined,
  asked: ViewOptions<GraphScope>,
  changes: BareChange[] = plan?.changes ?? [],
  reach?: (address: string) => Impact,
  { planned, isVacant }: Knowledge = {},
): Projection {
  const { graph } = model
  const options: typeof asked =
    asked.scope.kind === 'cause' && !hasCascade(plan, asked.scope.id) ? { ...asked, scope: { kind: 'overview' } } : asked
  const subgraph = subgraphOf(model, plan, options.scope, reach)
  const { kind } = options.scope
  if (kind === 'cause' && planned) addTyped(subgraph, graph, planned())
  const unused =
    isVacant && (kind === 'overview' || kind === 'focus') ? unusedIn(graph, isVacant, changes, options.expanded) : new Set<GraphNode>()
  const placement = placementOf(model, changes, subgraph, options, unused)
  const { places, placeOf } = placement
  const routes = new Routes(graph, subgraph, placement)
  const thinned = thin(
    places.flatMap((place) => (isUnusedFold(place) ? [] : [...routes.from(place).keys()])).filter(({ to }) => !isUnusedFold(to)),
    places.length,
  )
  const connections = new Map(thinned.connections.map((found) => [`${found.from.id} ${found.kind} ${found.to.id}`, found]))

  const sizes = new Map<ModuleNode, number>()
  for (const node of graph.nodes) {
    if (isBlock(node)) for (const module of lineageOf(node.module)) sizes.set(module, (sizes.get(module) ?? 0) + 1)
  }
  const actions = new Map<Place | undefined, BareChange[]>()
  let removed = 0
  for (const change of changes) {
    const node = graph.byAddress.get(change.block)
    if (node) append(actions, placeOf.get(node), change)
    else removed++
  }
  const notes = [...subgraph.notes, ...placement.notes, ...thinned.notes]
  if (removed > 0 && options.scope.kind === 'overview') {
    notes.push(`Not drawn: ${counted(removed, 'planned change')} to blocks that are not in the source.`)
  }

  const nodes = places.map((place): ViewNode => ({
    id: place.id,
    parent: place.parent?.id ?? null,
    kind: place.node?.kind ?? 'fold',
    shape: place.shape,
    ...wordsFor(place, sizes, unused, kind === 'overview' && places.length <= MAX_DESCRIBED),
    ...(place.unused && { unused: true }),
    ...tally(actions.get(place) ?? []),
    pinned: place.node !== undefined && subgraph.pinned.has(place.node),
  }))
  const edges = [...connections].flatMap(([id, connection]) => edgeOf(id, connection, sizes))
  const gone = removedNodes(subgraph.removed ?? [], places)
  if (gone.length > MAX_REMOVED) notes.push(`Left out ${counted(gone.length - MAX_REMOVED, 'removed block')} to fit.`)
  const hints = [...placement.hints, ...thinned.hints]
  return { view: { nodes: [...nodes, ...gone.slice(0, MAX_REMOVED)], edges, notes, hints }, placeOf, routes, connections }
}

/** An empty state is the cause of everything, so its picture is the overview. */
function hasCascade(plan: PlanResult | undefined, id: string): boolean {
  if (!plan) return false
  const cause = plan.causes[causeIndexOf(plan, id)]
  return cause !== undefined && !(cause.kind === 'state' && onlyAdds(cause)) && chiefChangesOf(plan, cause).length > 0
}

const isUnusedFold = ({ shape, unused }: Place): boolean => shape === 'fold' && unused

/** Each goes in the innermost open module that used to hold it. */
function removedNodes(changes: Change[], places: Place[]): ViewNode[] {
  const actions = new Map<string, Change[]>()
  for (const change of changes) append(actions, change.block, change)
  const boxes = places.filter(({ shape }) => shape === 'expanded')
  return [...actions].map(([id, planned]) => {
    const parent = boxes.findLast((box) => id.startsWith(`${box.id}.`))?.id ?? null
    const cut = id.lastIndexOf('.')
    const caption = id.slice(parent === null ? 0 : parent.length + 1, cut)
    return { id, parent, kind: 'resource', shape: 'removed', name: id.slice(cut + 1), caption, ...tally(planned), pinned: false }
  })
}

function wordsFor(
  place: Place,
  sizes: Map<ModuleNode, number>,
  unused: Set<GraphNode>,
  hasRoom: boolean,
): Pick<ViewNode, 'name' | 'caption' | 'holds'> {
  const { node, shape, members } = place
  const blocks = members.filter(isBlock)
  const blockCount = blocks.length
  if (isUnusedFold(place)) return { name: counted(blockCount, 'block'), caption: 'no instances' }
  if (!node) return { name: counted(blockCount || members.length, blockCount ? 'more block' : 'more value'), caption: 'folded' }
  if (node.child) {
    const name = node.address.slice(node.module.prefix.length)
    const size = sizes.get(node.child) ?? 0
    const part = shape === 'expanded' || blockCount === size ? '' : `${blockCount} of `
    const missing = node.child.installed ? 'not installed' : 'not found'
    if (shape === 'opaque') return { name, caption: missing }
    if (place.unused) return { name, caption: 'no instances' }
    const inUse = blocks.filter((block) => !unused.has(block))
    const rest = part === '' && inUse.length < blockCount ? `, ${blockCount - inUse.length} unused` : ''
    const holds = shape === 'collapsed' && hasRoom ? typesAmong(inUse) : []
    return { name, caption: part + counted(size, 'block') + rest, ...(holds.length > 0 && { holds }) }
  }
  return nameOf(node)
}

const doubtOf = ({ isPlanned, certain, mayReplace }: Foreseen): number => (isPlanned ? 0 : (certain ? 1 : 3) + (mayReplace ? 1 : 0))

export function tally(changes: BareChange[]): Pick<ViewNode, 'actions' | 'foreseen'> {
  const actions: Partial<ActionCounts> = {}
  const sureness: ViewNode['foreseen'] = {}
  for (const { action, foreseen } of changes) {
    actions[action] = (actions[action] ?? 0) + 1
    if (foreseen && doubtOf(foreseen) >= doubtOf(sureness[action] ?? foreseen)) sureness[action] = foreseen
  }
  return { actions, ...(changes[0]?.foreseen && { foreseen: sureness }) }
}

function edgeOf(id: string, { from, to, kind, main }: Connection, sizes: Map<ModuleNode, number>): ViewEdge[] {
  const sizeOf = (node: GraphNode): number => (node.child ? (sizes.get(node.child) ?? 0) : 1)
  const spansModule = kind === 'depends_on' && (main.from.child ?? main.to.child) !== undefined
  const count = (spansModule && sizeOf(main.from) * sizeOf(main.to)) || null
  return main.origins.slice(0, 1).map(({ span }) => ({ id, from: from.id, to: to.id, kind, count, range: rangeOf(span) }))
}
