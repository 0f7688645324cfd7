import type { KeyboardEvent } from 'react'
import type { Box, Point } from '../../core/view/layout'
import type { OpenRoot } from '../state/root'
import { attempt } from '../state/shell'
import { activateNode, chooseEdge, toggleModule } from './actions'
import type { Camera } from './camera'
import { centreOf, NODE_HEIGHT } from './geometry'
import type { Picture } from './picture'

export const ZOOM_STEP = 1.3

export const KEY_HELP: [keys: string, does: string][] = [
  ['← ↑ → ↓', 'move between nodes'],
  ['E', 'step through the node’s edges'],
  ['Enter', 'open the source'],
  ['Space', 'expand or collapse'],
  ['U D P', 'upstream, downstream, path'],
  ['+ − 0', 'zoom in, zoom out, fit'],
  ['Esc', 'back to the overview'],
]

const HEADINGS: Record<string, Point> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
}

/** `current` is the node that last had the focus. It stays current while the focus steps through its edges. */
export function handleKey(
  root: OpenRoot,
  event: KeyboardEvent<SVGSVGElement>,
  { view, layout }: Picture,
  camera: Camera,
  current: string | undefined,
): void {
  if (event.ctrlKey || event.metaKey || event.altKey) return
  const node = view.nodes.find(({ id }) => id === current)
  const address = node?.shape === 'fold' || node?.shape === 'removed' ? undefined : node?.id
  const edge = view.edges.find(({ id }) => event.target instanceof SVGElement && id === event.target.dataset.edge)
  const focus = (attribute: string, id: string): void =>
    event.currentTarget.querySelector<SVGElement>(`[${attribute}="${CSS.escape(id)}"]`)?.focus({ preventScroll: true })

  const move = (heading: Point): void => {
    const [id, box] = (node && neighbourOf(node.id, heading, layout.boxes)) ?? []
    if (!id || !box) return
    focus('data-node', id)
    camera.bringIntoView(cornerOf(box))
  }
  const nextEdge = (): void => {
    const own = view.edges.filter(({ from, to }) => from === current || to === current)
    const next = own[(own.findIndex((other) => other === edge) + 1) % own.length]
    if (next) focus('data-edge', next.id)
  }
  const commands: Record<string, () => Promise<void> | void> = {
    enter: () => (edge ? chooseEdge(root, edge) : node && activateNode(root, node)),
    ' ': () => node && toggleModule(root, node),
    e: nextEdge,
    u: () => (address ? root.graph.focusOn(address, 'upstream') : undefined),
    d: () => (address ? root.graph.focusOn(address, 'downstream') : undefined),
    p: () => (address ? root.graph.startPath(address) : undefined),
    '+': () => camera.zoomBy(ZOOM_STEP),
    '=': () => camera.zoomBy(ZOOM_STEP),
    '-': () => camera.zoomBy(1 / ZOOM_STEP),
    '0': () => camera.fit(layout),
    escape: () => (root.graph.store.getState().pathStart === null ? root.graph.showOverview() : root.graph.cancelPath()),
  }
  const heading = HEADINGS[event.key]
  const command = heading ? (): void => move(heading) : commands[event.key.toLowerCase()]
  if (!command) return
  event.preventDefault()
  attempt(command())
}

/** An open module is met at its header, not in its middle. */
function cornerOf(box: Box): Box {
  return box.height > NODE_HEIGHT ? { ...box, width: Math.min(box.width, 160), height: NODE_HEIGHT } : box
}

/** The nearest box that way, counting a sideways offset double. */
function neighbourOf(id: string, heading: Point, boxes: Map<string, Box>): [string, Box] | undefined {
  const own = boxes.get(id)
  if (!own) return undefined
  const start = centreOf(cornerOf(own))
  const costOf = (box: Box): number => {
    const { x, y } = centreOf(cornerOf(box))
    const ahead = (x - start.x) * heading.x + (y - start.y) * heading.y
    return ahead > 1 ? ahead + 2 * Math.abs((x - start.x) * heading.y + (y - start.y) * heading.x) : Infinity
  }
  return [...boxes].filter(([, box]) => costOf(box) < Infinity).toSorted(([, a], [, b]) => costOf(a) - costOf(b))[0]
}
