import { ACTION_SYMBOLS, ACTIONS, type Action } from '../../core/base/actions'
import { groupBy } from '../../core/base/collections'
import type { Box, PlacedView, Point } from '../../core/view/layout'
import type { View, ViewNode } from '../../core/view/types'
import { NAME_ADVANCE } from './geometry'

/** Its box is measured from its node's corner. */
export interface Badge extends Box {
  action: Action
  text: string
  standing: 'planned' | 'certain' | 'possible' | undefined
}

const HEIGHT = 16
const GAP = 2
const OVERHANG = 8
/** How far a badge reaches into its node, which leaves the first line of text clear. */
const INSET = 6
/** Half an arrowhead's width, and some air. */
const CLEARANCE = 6

/** By node. Badges sit on a node's border, so they take no room in the layout. */
export function badgesOf({ nodes, edges }: View, { boxes, lines }: PlacedView): Map<string, Badge[]> {
  const arriving = groupBy(edges, ({ from }) => from)
  const badges = new Map<string, Badge[]>()
  for (const node of nodes) {
    const box = boxes.get(node.id)
    const row = rowOf(node)
    const last = row.at(-1)
    if (!box || !last) continue
    const tips = (arriving.get(node.id) ?? []).flatMap(({ id }) => lines.get(id)?.points.at(-1) ?? [])
    const { x, y } = placeRow(last.x + last.width, box, tips)
    badges.set(
      node.id,
      row.map((badge) => ({ ...badge, x: x + badge.x, y })),
    )
  }
  return badges
}

function rowOf({ actions, foreseen, shape }: ViewNode): Badge[] {
  const row: Badge[] = []
  let x = 0
  for (const action of ACTIONS) {
    const count = actions[action]
    if (!count) continue
    const sureness = foreseen?.[action]
    const standing = sureness && (sureness.isPlanned ? 'planned' : sureness.certain ? 'certain' : 'possible')
    const isCounted = count > 1 || (shape !== 'block' && shape !== 'removed')
    const text = ACTION_SYMBOLS[action] + (isCounted ? count : '') + (standing === 'possible' ? '?' : '')
    const width = text.length * NAME_ADVANCE + 10
    row.push({ action, text, standing, x, y: 0, width, height: HEIGHT })
    x += width + GAP
  }
  return row
}

/** As far right on the top border as the arrowheads there allow, or else on the bottom border. */
function placeRow(width: number, box: Box, tips: Point[]): Point {
  const heads = tips.filter(({ y }) => y < box.y + INSET).map(({ x }) => x - box.x)
  const usual = box.width + OVERHANG - width
  const x = [usual, ...heads.toSorted((a, b) => b - a).map((head) => head - CLEARANCE - width)].find(
    (start) =>
      (start === usual || start >= -OVERHANG) && heads.every((head) => head <= start - CLEARANCE || head - CLEARANCE - width >= start),
  )
  return x === undefined ? { x: usual, y: box.height - INSET } : { x, y: INSET - HEIGHT }
}
