import type { ELK, ElkLabel, ElkNode, ElkShape, LayoutOptions } from 'elkjs/lib/elk-api'
import { groupBy } from '../base/collections'
import type { View, ViewEdge, ViewNode } from './types'

export interface Point {
  x: number
  y: number
}

export interface Size {
  width: number
  height: number
}

export type Box = Point & Size

/** Where each node and edge of a view lies, by id, measured from the picture's top left corner. */
export interface PlacedView extends Size {
  boxes: Map<string, Box>
  lines: Map<string, { points: Point[]; label: Box | undefined }>
}

/** How much room things take, which only the code that draws them knows. */
export interface LayoutStyle {
  options: LayoutOptions
  nodeOf: (node: ViewNode) => Pick<ElkNode, 'width' | 'height' | 'layoutOptions'>
  labelOf?: (edge: ViewEdge) => ElkLabel | undefined
  /** Edges of one kind leave a node as one line, which branches. They never join, so each head still has one tail. */
  bundles?: boolean
}

/** Arrows run from what is waited for to what waits. */
export function elkGraphOf({ nodes, edges }: View, { options, nodeOf, labelOf, bundles }: LayoutStyle): ElkNode {
  const bundled = new Set(bundles ? nodes.flatMap(({ id, shape }) => (shape === 'expanded' ? [] : id)) : [])
  const tailOf = ({ to, kind }: ViewEdge): string => (bundled.has(to) ? `${to} (${kind})` : to)
  const leaving = groupBy(edges, ({ to }) => to)
  const root: ElkNode = {
    id: '(root)',
    children: [],
    edges: edges.map((edge) => {
      const label = labelOf?.(edge)
      return { id: edge.id, sources: [tailOf(edge)], targets: [edge.from], labels: label ? [label] : [] }
    }),
    layoutOptions: { ...options, 'elk.algorithm': 'layered', 'elk.json.shapeCoords': 'ROOT', 'elk.json.edgeCoords': 'ROOT' },
  }
  const inputs = new Map<string | null, ElkNode>([[null, root]])
  // A view lists each module before its contents.
  for (const node of nodes) {
    const input: ElkNode = { id: node.id, ...nodeOf(node), ...(node.shape === 'expanded' && { children: [] }) }
    if (bundled.has(node.id)) input.ports = Array.from(new Set(leaving.get(node.id)?.map(tailOf)), (id) => ({ id }))
    inputs.set(node.id, input)
    inputs.get(node.parent)?.children?.push(input)
  }
  return root
}

/** The caller supplies ELK, because a page runs it in a web worker and the command line in its own thread. */
export async function placeView(elk: Pick<ELK, 'layout'>, view: View, style: LayoutStyle): Promise<PlacedView> {
  const root: ElkNode = await elk.layout(elkGraphOf(view, style))
  const nodes = [...(root.children ?? [])]
  for (const node of nodes) nodes.push(...(node.children ?? []))
  const lines: PlacedView['lines'] = new Map()
  for (const { id, sections = [], labels = [] } of root.edges ?? []) {
    const points = sections.flatMap(({ startPoint, bendPoints = [], endPoint }) => [startPoint, ...bendPoints, endPoint])
    lines.set(id, { points, label: labels.map(boxOf)[0] })
  }
  const { width, height } = boxOf(root)
  return { width, height, lines, boxes: new Map(nodes.map((node) => [node.id, boxOf(node)])) }
}

function boxOf({ x = 0, y = 0, width = 0, height = 0 }: ElkShape): Box {
  return { x, y, width, height }
}
