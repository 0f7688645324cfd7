import type { Box, Point, Size } from '../../core/view/layout'
import type { ViewNode } from '../../core/view/types'

/** Names cannot be read below this. */
export const READABLE_SCALE = 0.7
/** What a picture gets when it cannot be shown whole anyway, and what a layout aims for. */
export const EASY_SCALE = 0.8
export const HEADER_HEIGHT = 28
export const NODE_HEIGHT = 40
export const TEXT_INSET = 10
export const TOGGLE_WIDTH = 24
/** Labels are monospaced, so their width is known without measuring. */
export const NAME_ADVANCE = 7.25
export const CAPTION_ADVANCE = 6.35
const MAX_CHARACTERS = 34
const CORNER_RADIUS = 8
export const HOLDS_LEADING = 13
const HOLDS_LINES = 2
const HOLDS_CHARACTERS = 23

/** Cuts the middle, because long Terraform names tend to differ at their ends. */
export function shorten(text: string, most = MAX_CHARACTERS): string {
  const characters = Array.from(text)
  if (characters.length <= most) return text
  return [...characters.slice(0, Math.floor(most / 2)), '…', ...characters.slice(1 - Math.ceil(most / 2))].join('')
}

export function canToggle({ shape }: ViewNode): boolean {
  return shape === 'collapsed' || shape === 'expanded'
}

/** As many of the types that a module holds as fit under its name. */
export function holdsLinesOf({ holds = [] }: ViewNode, width: number): string[] {
  const room = Math.floor((width - TOGGLE_WIDTH - TEXT_INSET) / CAPTION_ADVANCE)
  const lines: string[] = []
  for (const type of holds) {
    const longer = `${lines.at(-1)}, ${type}`
    if (lines.length > 0 && longer.length < room) lines[lines.length - 1] = longer
    else if (lines.length < HOLDS_LINES) lines.push(shorten(type, room - 1))
    else return lines.map((line, at) => line + (at < HOLDS_LINES - 1 ? ',' : '…'))
  }
  return lines.map((line, at) => (at < lines.length - 1 ? `${line},` : line))
}

/** Never depends on the planned changes, so that they move nothing. */
export function sizeOf(node: ViewNode): Size {
  const caption = node.shape === 'expanded' ? 0 : shorten(node.caption).length * CAPTION_ADVANCE
  const text = Math.max(shorten(node.name).length * NAME_ADVANCE, caption, node.holds ? HOLDS_CHARACTERS * CAPTION_ADVANCE : 72)
  const height = NODE_HEIGHT + Math.min(node.holds?.length ?? 0, HOLDS_LINES) * HOLDS_LEADING
  return { width: Math.ceil(text + TEXT_INSET + (canToggle(node) ? TOGGLE_WIDTH : TEXT_INSET)), height }
}

export function centreOf({ x, y, width, height }: Box): Point {
  return { x: x + width / 2, y: y + height / 2 }
}

export function distanceBetween(one: Point, other: Point): number {
  return Math.hypot(other.x - one.x, other.y - one.y)
}

/** An SVG path through the points, with rounded corners. */
export function pathThrough(points: Point[]): string {
  const parts = points.map((point, index) => {
    const before = points[index - 1]
    const after = points[index + 1]
    if (!before || !after) return `${before ? 'L' : 'M'}${point.x} ${point.y}`
    const radius = Math.min(CORNER_RADIUS, distanceBetween(before, point) / 2, distanceBetween(point, after) / 2)
    const towards = (other: Point): string => {
      const share = radius / (distanceBetween(point, other) || 1)
      return `${point.x + (other.x - point.x) * share} ${point.y + (other.y - point.y) * share}`
    }
    return `L${towards(before)}Q${point.x} ${point.y} ${towards(after)}`
  })
  return parts.join('')
}
