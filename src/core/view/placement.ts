import { append } from '../base/collections'
import { counted } from '../base/words'
import type { ModuleNode } from '../config/types'
import type { GraphNode } from '../graph/types'
import { downstreamOf } from '../graph/walk'
import type { RootModel } from '../model/root-model'
import type { BareChange } from '../results/plan-result'
import { boxOf, isBlock, lineageOf, unusedFoldOf } from './nodes'
import type { Subgraph } from './scope'
import type { GraphScope, Shape, ViewOptions } from './types'

export const MAX_NODES = 300
/** The first picture must be quick and readable. Expanding anything, a fold included, lifts this limit. */
const MAX_OPENING_NODES = 120
/** From how many a module's blocks without instances are folded, and not only dimmed. */
const MIN_UNUSED_FOLD = 3
/** Up to how many nodes modules open by themselves. */
const OPEN_UP_TO: Record<GraphScope['kind'], number> = { overview: 24, focus: 36, cause: 48, finding: 48, impact: 48 }

/** One thing in the picture. */
export interface Place {
  id: string
  shape: Shape
  parent: Place | undefined
  /** For a module, its start. Missing for a fold. */
  node: GraphNode | undefined
  /** The graph nodes that it stands for. */
  members: GraphNode[]
  /** None of them has an instance. */
  unused: boolean
}

export interface Placement {
  /** Parents before children. */
  places: Place[]
  /** Has no entry for a node that edges pass through unseen. */
  placeOf: Map<GraphNode, Place>
  notes: string[]
  hints: string[]
}

/** What each module would show if it were open, with a module's start standing for the module. */
type Contents = Map<ModuleNode, GraphNode[]>

export function placementOf(
  model: RootModel,
  changes: BareChange[],
  subgraph: Subgraph,
  options: ViewOptions<GraphScope>,
  unused: Set<GraphNode>,
): Placement {
  const contents = contentsOf(model, subgraph, options.showValues)
  const { root } = model.configuration
  const unusedFolds = takeUnused(contents, unused, subgraph, options)
  const open = openModules(root, contents, subgraph, options)
  const items = [...(contents.get(root) ?? [])]
  for (const { child } of items) if (child && open.has(child)) for (const item of contents.get(child) ?? []) items.push(item)
  const untouched = options.scope.kind === 'overview' && !options.showValues && !Object.values(options.expanded).includes(true)
  const limit = untouched ? MAX_OPENING_NODES : MAX_NODES
  // Each kept node can bring one fold with it.
  const kept = items.length > limit ? keep(model, changes, items, subgraph, options, limit / 2 - 1) : new Set(items)

  const places: Place[] = []
  const placeOf = new Map<GraphNode, Place>()
  const boxes = new Map<ModuleNode, Place>()
  const folds = new Map<Place | undefined, Place>()
  const add = (place: Omit<Place, 'members' | 'unused'>, isUnused = place.node !== undefined && unused.has(place.node)): Place => {
    const added = { ...place, members: [], unused: isUnused }
    places.push(added)
    return added
  }
  for (const node of items) {
    const parent = boxes.get(node.module)
    let place: Place
    if (kept.has(node)) place = add({ id: node.address, shape: shapeOf(node.child, contents, open), parent, node })
    else if (parent?.shape === 'fold') place = parent
    else {
      place = folds.get(parent) ?? add({ id: `${node.module.prefix}(more)`, shape: 'fold', parent, node: undefined })
      folds.set(parent, place)
    }
    if (node.child) boxes.set(node.child, place)
    else placeOf.set(node, place)
  }
  for (const [module, nodes] of unusedFolds) {
    const parent = boxes.get(module)
    if (parent?.shape !== 'expanded') continue
    const fold = add({ id: unusedFoldOf(module.address), shape: 'fold', parent, node: undefined }, true)
    for (const node of nodes) {
      if (node.child) boxes.set(node.child, fold)
      else placeOf.set(node, fold)
    }
  }

  for (const module of model.configuration.modules) {
    const outer = module.parent && boxes.get(module.parent)
    if (outer && outer.shape !== 'expanded') boxes.set(module, outer)
  }
  for (const node of subgraph.nodes.keys()) {
    const box = boxes.get(boxOf(node))
    const place = placeOf.get(node) ?? (node.child || box?.shape !== 'expanded' ? box : undefined)
    if (!place) continue
    placeOf.set(node, place)
    place.members.push(node)
  }

  const folded = items.length - kept.size
  return {
    places,
    placeOf,
    notes: folded > 0 ? [`Folded ${counted(folded, 'node')} to fit.`] : [],
    hints: folded > 0 ? [`${untouched ? 'Click the fold for more, or search' : 'Search'} to reach any node.`] : [],
  }
}

function contentsOf({ graph }: RootModel, { nodes, pinned, edges }: Subgraph, showValues: boolean): Contents {
  const waitsForBlock = downstreamOf(graph.nodes.filter(isBlock))
  const modules = new Set<ModuleNode>()
  for (const box of new Set([...nodes.keys()].map(boxOf))) for (const module of lineageOf(box)) modules.add(module)

  const isShown = (node: GraphNode): boolean => {
    if (node.child) return !node.isEnd && modules.has(node.child)
    if (!nodes.has(node)) return false
    const carries = node.kind === 'provider' && (edges !== undefined || waitsForBlock.has(node))
    return showValues || carries || isBlock(node) || pinned.has(node)
  }
  const contents: Contents = new Map()
  for (const node of graph.nodes) if (isShown(node)) append(contents, node.module, node)
  return contents
}

/** Moves the blocks without instances out of each module's contents. The root's stay, as the user may just have typed them. */
function takeUnused(contents: Contents, unused: Set<GraphNode>, { pinned }: Subgraph, { expanded }: ViewOptions<GraphScope>): Contents {
  const taken: Contents = new Map()
  const holdsPinned = new Set([...pinned].flatMap((node) => lineageOf(boxOf(node))))
  const folds = (node: GraphNode): boolean => unused.has(node) && !pinned.has(node) && !(node.child && holdsPinned.has(node.child))
  for (const [module, items] of unused.size > 0 ? contents : []) {
    const folded = items.filter(folds)
    if (!module.parent || folded.length < MIN_UNUSED_FOLD || folded.length === items.length || expanded[unusedFoldOf(module.address)])
      continue
    taken.set(module, folded)
    contents.set(
      module,
      items.filter((item) => !folds(item)),
    )
  }
  return taken
}

function openModules(
  root: ModuleNode,
  contents: Contents,
  { pinned }: Subgraph,
  { scope, expanded }: ViewOptions<GraphScope>,
): Set<ModuleNode> {
  const limit = OPEN_UP_TO[scope.kind]
  const total = [...contents.values()].reduce((sum, items) => sum + items.length, 0)
  const holdsPinned = new Set([...pinned].flatMap((node) => lineageOf(node.module)))
  const open = new Set([root])
  // The user's own choices are not counted, so that opening one module never closes another.
  let size = contents.get(root)?.length ?? 0
  for (const module of open) {
    for (const { child } of contents.get(module) ?? []) {
      const inside = child && contents.get(child)
      if (!inside) continue
      const fits = scope.kind === 'overview' ? total <= limit : size + inside.length <= limit
      const byDefault = fits || holdsPinned.has(child)
      if (byDefault) size += inside.length
      if (expanded[child.address] ?? byDefault) open.add(child)
    }
  }
  return open
}

function shapeOf(module: ModuleNode | undefined, contents: Contents, open: Set<ModuleNode>): Shape {
  if (!module) return 'block'
  if (!module.definition) return 'opaque'
  if (!contents.has(module)) return 'empty'
  return open.has(module) ? 'expanded' : 'collapsed'
}

/** Keeps what was asked for, then the nearest, then what the user opened, what the plan changes, and modules. */
function keep(
  { graph }: RootModel,
  changes: BareChange[],
  items: GraphNode[],
  { nodes, pinned }: Subgraph,
  { expanded }: ViewOptions,
  room: number,
): Set<GraphNode> {
  const changed = new Set(changes.map((change) => change.block))
  for (const block of changed) {
    const module = graph.byAddress.get(block)?.module
    if (module?.parent) changed.add(module.address)
  }
  const nearest = new Map<ModuleNode, number>()
  for (const [node, distance] of nodes) {
    for (const module of lineageOf(boxOf(node))) nearest.set(module, Math.min(distance, nearest.get(module) ?? distance))
  }
  const rankOf = (node: GraphNode): number => {
    if (pinned.has(node)) return -1
    const distance = (node.child ? nearest.get(node.child) : nodes.get(node)) ?? 0
    return distance * 8 + (expanded[node.module.address] ? 0 : 4) + (changed.has(node.address) ? 0 : 2) + (node.child ? 0 : 1)
  }

  const kept = new Set<GraphNode>()
  for (const { node } of items.map((item) => ({ node: item, rank: rankOf(item) })).toSorted((a, b) => a.rank - b.rank)) {
    const boxes = lineageOf(node.module).flatMap((module) => graph.byAddress.get(module.address) ?? [])
    const needed = [node, ...boxes].filter((item) => !kept.has(item))
    if (kept.size + needed.length > room) break
    for (const item of needed) kept.add(item)
  }
  return kept
}
