import type { Box, Size } from '../../core/view/layout'
import type { View } from '../../core/view/types'
import { NODE_HEIGHT, READABLE_SCALE, sizeOf } from './geometry'
import type { Layout } from './layout'
import { lineBetween } from './ring'

const GAP = 28
const ROW_GAP = 24
const MAX_COLUMNS = 6
/** A straight line reads better than a bent one, until it gets smaller than this. */
const COMFORTABLE_SCALE = 0.85
/** What the camera leaves free around a picture. */
const BORDER = 24

/** Lays a route out downwards, in the order of its nodes. One too long for the pane winds down one column and up the next. */
export function columnsOf(view: View, pane: Size): Layout {
  const scaleOf = ({ width, height }: Size): number => Math.min((pane.width - BORDER) / width, (pane.height - BORDER) / height)
  const layouts = Array.from({ length: MAX_COLUMNS }, (_, index) => wind(view, index + 1))
  const largest = layouts.reduce((best, layout) => (scaleOf(layout) > scaleOf(best) ? layout : best))
  // Where nothing fits, two columns still put both ends at the top.
  return layouts.find((layout) => scaleOf(layout) >= COMFORTABLE_SCALE) ?? (scaleOf(largest) >= READABLE_SCALE ? largest : wind(view, 2))
}

function wind({ nodes, edges }: View, columns: number): Layout {
  const rows = Math.ceil(nodes.length / columns)
  const boxes = new Map<string, Box>()
  let x = 0
  for (let first = 0; first < nodes.length; first += rows) {
    const column = nodes.slice(first, first + rows)
    const width = Math.max(...column.map((node) => sizeOf(node).width))
    const rises = (first / rows) % 2 === 1
    for (const [index, { id }] of column.entries()) {
      boxes.set(id, { x, y: (rises ? rows - 1 - index : index) * (NODE_HEIGHT + ROW_GAP), width, height: NODE_HEIGHT })
    }
    x += width + GAP
  }
  const lines: Layout['lines'] = new Map()
  for (const { id, from, to } of edges) {
    const [tail, head] = [boxes.get(to), boxes.get(from)]
    if (tail && head) lines.set(id, { points: lineBetween(tail, head, false), label: undefined })
  }
  return { flow: 'DOWN', width: x - GAP, height: rows * (NODE_HEIGHT + ROW_GAP) - ROW_GAP, boxes, lines }
}
