import type { Box, Point, Size } from '../../core/view/layout'
import type { ViewNode } from '../../core/view/types'

/** Names cannot be read below this. */
export const READABLE_SCALE = 0.7
export const HEADER_HEIGHT = 28
export const NODE_HEIGHT = 40
export const TEXT_INSET = 10
export const TOGGLE_WIDTH = 24
/** Labels are monospaced, so their width is known without measuring. */
export const NAME_ADVANCE = 7.25
export const CAPTION_ADVANCE = 6.35
const MAX_CHARACTERS = 34
const CORNER_RADIUS = 8

/** Cuts the middle, because long Terraform names tend to differ at their ends. */
export function shorten(text: string): string {
  const characters = Array.from(text)
  if (characters.length <= MAX_CHARACTERS) return text
  return [...characters.slice(0, MAX_CHARACTERS / 2), '…', ...characters.slice(1 - MAX_CHARACTERS / 2)].join('')
}

export function canToggle({ shape }: ViewNode): boolean {
  return shape === 'collapsed' || shape === 'expanded'
}

/** Never depends on the plan, so that a new plan moves nothing. */
export function sizeOf(node: ViewNode): Size {
  const caption = node.shape === 'expanded' ? 0 : shorten(node.caption).length * CAPTION_ADVANCE
  const text = Math.max(shorten(node.name).length * NAME_ADVANCE, caption, 72)
  return { width: Math.ceil(text + TEXT_INSET + (canToggle(node) ? TOGGLE_WIDTH : TEXT_INSET)), height: NODE_HEIGHT }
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
