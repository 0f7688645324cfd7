import { ACTIONS } from '../../core/base/actions'
import type { Box, Point, Size } from '../../core/view/layout'
import type { View, ViewNode } from '../../core/view/types'

/** The node itself, or the innermost module on show that holds it. */
export function drawnAs({ nodes }: View, address: string | undefined): string | undefined {
  return nodes.findLast(({ id }) => id === address || address?.startsWith(`${id}.`))?.id
}

function busiestOf(nodes: ViewNode[], { edges }: View): string | undefined {
  const degrees = new Map<string, number>()
  for (const { from, to } of edges) for (const id of [from, to]) degrees.set(id, (degrees.get(id) ?? 0) + 1)
  return nodes.toSorted((a, b) => (degrees.get(b.id) ?? 0) - (degrees.get(a.id) ?? 0))[0]?.id
}

/** Where a cascade starts: a node that arrows leave, and that none reaches, itself or through its module's box. */
export function originOf(view: View): string | undefined {
  const reached = new Set(view.edges.map(({ from }) => from))
  const left = new Set(view.edges.map(({ to }) => to))
  // A view lists each module before its contents.
  for (const { id, parent } of view.nodes) if (parent !== null && reached.has(parent)) reached.add(id)
  const starts = view.nodes.filter(({ id, shape }) => left.has(id) && !reached.has(id) && shape !== 'expanded' && shape !== 'fold')
  const values = starts.filter(({ pinned }) => pinned)
  return busiestOf(values.length > 0 ? values : starts, view)
}

/** Where to look first in a picture too large for the pane: at what was asked for, or else the busiest of the most destructive changes. */
export function firstSight(view: View, attention: string | undefined): string | undefined {
  const asked = view.nodes.find(({ id }) => id === drawnAs(view, attention))
  if (asked && asked.shape !== 'expanded') return asked.id
  const nodes = asked ? view.nodes.filter(({ parent }) => parent === asked.id) : view.nodes
  const changed = ACTIONS.map((action) => nodes.filter(({ actions }) => actions[action])).find((some) => some.length > 0)
  return busiestOf(changed ?? nodes, view) ?? asked?.id
}

const CORNERS = ['bottom right', 'bottom left', 'top right', 'top left'] as const
export type Corner = (typeof CORNERS)[number]

const overlapOf = (start: number, length: number, otherStart: number, otherLength: number): number =>
  Math.max(0, Math.min(start + length, otherStart + otherLength) - Math.max(start, otherStart))

/** The corner of `sight` in which something of that size hides least of the boxes. `current` wins a tie. */
export function emptiestCorner(sight: Box, { width, height }: Size, boxes: Box[], current: Corner): Corner {
  const hiddenIn = (corner: Corner): number => {
    const { x, y }: Point = {
      x: corner.endsWith('left') ? sight.x : sight.x + sight.width - width,
      y: corner.startsWith('top') ? sight.y : sight.y + sight.height - height,
    }
    return boxes.reduce((sum, box) => sum + overlapOf(x, width, box.x, box.width) * overlapOf(y, height, box.y, box.height), 0)
  }
  return CORNERS.reduce((best, corner) => (hiddenIn(corner) < hiddenIn(best) ? corner : best), current)
}
