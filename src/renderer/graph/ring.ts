import type { Box, Point } from '../../core/view/layout'
import type { View, ViewEdge, ViewNode } from '../../core/view/types'
import { centreOf, NODE_HEIGHT, sizeOf } from './geometry'
import type { Layout } from './layout'

const GAP = 44
const ROW = NODE_HEIGHT + 36

/** The nodes in the order of the arrows, when the view is one closed loop and nothing else. */
function loopOf({ nodes, edges }: View): { node: ViewNode; edge: ViewEdge }[] | undefined {
  if (edges.length !== nodes.length || nodes.some(({ parent }) => parent !== null)) return undefined
  const unvisited = new Map(nodes.map((node) => [node.id, node]))
  const leaving = new Map(edges.map((edge) => [edge.to, edge]))
  const loop = []
  for (let node = nodes[0]; node;) {
    const edge = leaving.get(node.id)
    if (!edge) return undefined
    loop.push({ node, edge })
    unvisited.delete(node.id)
    node = unvisited.get(edge.from)
  }
  return loop.length === nodes.length && loop.at(-1)?.edge.from === nodes[0]?.id ? loop : undefined
}

/** Lays a loop out down one column and up another. A layered layout would draw it as a chain with one stray edge. */
export function ringOf(view: View): Layout | undefined {
  const loop = loopOf(view)
  if (!loop?.length) return undefined
  const width = Math.max(...view.nodes.map((node) => sizeOf(node).width))
  const rows = loop.length === 2 ? 2 : Math.ceil(loop.length / 2)
  const boxAt = (index: number): Box => ({
    x: index < rows ? 0 : width + GAP,
    y: (index < rows ? index : 2 * rows - 1 - index) * ROW + (loop.length === 1 ? GAP : 0),
    width,
    height: NODE_HEIGHT,
  })
  const lineAt = (index: number): Point[] =>
    lineBetween(boxAt(index), boxAt((index + 1) % loop.length), loop.length <= 2 && index === loop.length - 1)
  return {
    flow: 'DOWN',
    width: width + GAP + (loop.length > 2 ? width : 0),
    height: boxAt(rows - 1).y + NODE_HEIGHT,
    boxes: new Map(loop.map(({ node }, index) => [node.id, boxAt(index)])),
    lines: new Map(loop.map(({ edge }, index) => [edge.id, { points: lineAt(index), label: undefined }])),
  }
}

/** `around` takes the line out to the side, where a single column has no other way back. */
export function lineBetween(tail: Box, head: Box, around: boolean): Point[] {
  const [start, end] = [centreOf(tail), centreOf(head)]
  const right = head.x + head.width
  if (around) {
    const out = [
      { x: right, y: start.y },
      { x: right + GAP, y: start.y },
    ]
    return tail.y === head.y
      ? [...out, { x: right + GAP, y: head.y - GAP }, { x: end.x, y: head.y - GAP }, { x: end.x, y: head.y }]
      : [...out, { x: right + GAP, y: end.y }, { x: right, y: end.y }]
  }
  const across = (Math.sign(end.x - start.x) * tail.width) / 2
  const down = (Math.sign(end.y - start.y) * NODE_HEIGHT) / 2
  const first = down ? { x: start.x, y: start.y + down } : { x: start.x + across, y: start.y }
  const last = across ? { x: end.x - (Math.sign(across) * head.width) / 2, y: end.y } : { x: end.x, y: end.y - down }
  return across && down ? [first, { x: start.x, y: end.y }, last] : [first, last]
}
