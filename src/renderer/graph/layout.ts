import ELK, { type ElkLabel, type ElkNode } from 'elkjs/lib/elk-api'
import ElkWorker from 'elkjs/lib/elk-worker.min.js?worker'
import { elkGraphOf, placeView, type LayoutStyle, type PlacedView, type Size } from '../../core/view/layout'
import type { View, ViewEdge } from '../../core/view/types'
import { CAPTION_ADVANCE, EASY_SCALE, HEADER_HEIGHT, READABLE_SCALE, sizeOf } from './geometry'

/** `NARROW` flows downwards too, with few nodes in a row. */
export type Flow = 'RIGHT' | 'DOWN' | 'NARROW'

export interface Layout extends PlacedView {
  flow: Flow
}

/** Above this many nodes and edges, a quicker layout is worth a few more crossings. */
const SMALL_VIEW = 160
/** Nodes are wide, so only a few of them can be narrow enough to flow downwards. */
const MAX_DOWNWARD_NODES = 24

/** With more, the lines that run side by side through open modules cannot be told apart. */
const MAX_UNBUNDLED_EDGES = 24

const SPACING = {
  'elk.spacing.nodeNode': '18',
  'elk.spacing.edgeNode': '14',
  'elk.spacing.edgeEdge': '10',
  'elk.spacing.componentComponent': '22',
  'elk.layered.spacing.nodeNodeBetweenLayers': '30',
  'elk.layered.spacing.edgeNodeBetweenLayers': '16',
  'elk.layered.spacing.edgeEdgeBetweenLayers': '9',
}

const NARROW = {
  'elk.layered.layering.strategy': 'COFFMAN_GRAHAM',
  'elk.layered.layering.coffmanGraham.layerBound': '3',
  'elk.layered.nodePlacement.strategy': 'SIMPLE',
}

const elk = new ELK({ workerFactory: (): Worker => new ElkWorker() })
// ELK's first layout is mostly start-up, which can happen while the folder is analysed.
void elk.layout({
  id: 'warm-up',
  layoutOptions: { 'elk.algorithm': 'layered' },
  children: ['a', 'b', 'c'].map((id) => ({ id, width: 1, height: 1 })),
  edges: ['ab', 'bc', 'ac'].map((id) => ({ id, sources: [id.charAt(0)], targets: [id.charAt(1)] })),
})

export function labelOf({ count }: ViewEdge): string | undefined {
  return count === null ? undefined : `depends_on ×${count}`
}

/** Equal for two views that lay out alike. */
export function shapeKeyOf(view: View): string {
  return JSON.stringify(elkGraphOf(view, styleFor(view, 'RIGHT', 1)))
}

/** With no flow given, a small view takes whichever shows it larger in the pane. */
export async function layOut(view: View, pane: Size, flow: Flow | undefined): Promise<Layout> {
  const run = async (way: Flow): Promise<Layout> => {
    const place = async (indents?: Indents): Promise<Layout> => ({
      ...(await placeView(elk, view, styleFor(view, way, pane.width / pane.height, indents))),
      flow: way,
    })
    const first = await place()
    const indents = indentsFor(view, first)
    return indents.size > 0 ? place(indents) : first
  }
  if (flow || view.nodes.length > MAX_DOWNWARD_NODES) return run(flow ?? 'RIGHT')
  const [right, down] = await Promise.all([run('RIGHT'), run('DOWN')])
  const scaleOf = ({ width, height }: Layout): number => Math.min(1, pane.width / width, pane.height / height)
  const best = scaleOf(down) > Math.max(scaleOf(right), READABLE_SCALE * 0.75) ? down : right
  const isTooWide = down.width * EASY_SCALE > pane.width && down.height * EASY_SCALE < pane.height
  if (scaleOf(best) >= EASY_SCALE || !isTooWide || isNested(view)) return best
  const narrow = await run('NARROW')
  return scaleOf(narrow) > scaleOf(best) ? narrow : best
}

/** By module: how far its contents must move right for the edges that enter from above to miss its title. */
type Indents = Map<string, number>

function indentsFor({ nodes }: View, { boxes, lines }: Layout): Indents {
  const indents: Indents = new Map()
  for (const node of nodes) {
    const box = node.shape === 'expanded' && boxes.get(node.id)
    if (!box) continue
    const middle = box.y + HEADER_HEIGHT / 2
    const titleEnd = box.x + sizeOf(node).width
    for (const { points } of lines.values()) {
      for (const [index, { x, y }] of points.entries()) {
        const crosses = y < middle !== (points[index + 1]?.y ?? y) < middle && box.x < x && x < titleEnd
        if (crosses) indents.set(node.id, Math.max(indents.get(node.id) ?? 0, Math.ceil(titleEnd - x)))
      }
    }
  }
  return indents
}

function isNested({ nodes }: View): boolean {
  return nodes.some(({ parent }) => parent !== null)
}

function isSmall({ nodes, edges }: View): boolean {
  return nodes.length + edges.length <= SMALL_VIEW
}

function styleFor(view: View, flow: Flow, aspectRatio: number, indents?: Indents): LayoutStyle {
  return {
    options: {
      ...SPACING,
      'elk.direction': flow === 'RIGHT' ? 'RIGHT' : 'DOWN',
      ...(flow === 'NARROW' && NARROW),
      'elk.aspectRatio': String(aspectRatio),
      // Only the first routes edges across modules; only the second packs unconnected nodes.
      'elk.hierarchyHandling': isNested(view) ? 'INCLUDE_CHILDREN' : 'SEPARATE_CHILDREN',
      'elk.layered.thoroughness': isSmall(view) ? '7' : '1',
      'elk.layered.nodePlacement.bk.fixedAlignment': 'BALANCED',
    },
    nodeOf: (node) => (node.shape === 'expanded' ? frameFor(sizeOf(node), flow, indents?.get(node.id) ?? 0) : sizeOf(node)),
    labelOf: inlineLabelOf,
    bundles: isNested(view) && view.edges.length > MAX_UNBUNDLED_EDGES,
  }
}

function frameFor({ width, height }: Size, flow: Flow, indent: number): Pick<ElkNode, 'layoutOptions'> {
  const layoutOptions = {
    ...SPACING,
    'elk.padding': `[top=${HEADER_HEIGHT + 12},left=${14 + indent},bottom=14,right=14]`,
    'elk.nodeSize.constraints': 'MINIMUM_SIZE',
    // ELK applies a parent's minimum size before it turns a downward layout upright.
    'elk.nodeSize.minimum': flow === 'RIGHT' ? `(${width},${height})` : `(${height},${width})`,
  }
  return { layoutOptions }
}

function inlineLabelOf(edge: ViewEdge): ElkLabel | undefined {
  const text = labelOf(edge)
  if (!text) return undefined
  return { text, width: text.length * CAPTION_ADVANCE + 12, height: 18, layoutOptions: { 'elk.edgeLabels.inline': 'true' } }
}
