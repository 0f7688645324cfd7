import { useLayoutEffect, useRef, type PointerEvent, type ReactNode } from 'react'
import { ACTIONS } from '../../core/base/actions'
import type { Camera } from './camera'
import { emptiestCorner, type Corner } from './framing'
import type { Picture } from './picture'

const MAX_WIDTH = 116
const MAX_HEIGHT = 72
const MIN_SIDE = 36
/** The blank border of a layout. */
const MARGIN = 12
/** The map's padding and border, and its distance from the pane's edge. */
const SURROUND = 16

/** The whole picture with a frame around what is in sight. It shows only while some of the picture is not, in the corner where it hides least. */
export function Minimap({ picture: { view, layout }, camera }: { picture: Picture; camera: Camera }): ReactNode {
  const map = useRef<SVGSVGElement>(null)
  const frame = useRef<SVGRectElement>(null)
  const corner = useRef<Corner>('bottom right')
  const scale = Math.min(MAX_WIDTH / (layout.width || 1), MAX_HEIGHT / (layout.height || 1))
  const [width, height] = [Math.max(MIN_SIDE, layout.width * scale), Math.max(MIN_SIDE, layout.height * scale)]

  useLayoutEffect(
    () =>
      camera.watch((sight, zoom, isByHand) => {
        const isNeeded = !camera.shows({ x: MARGIN, y: MARGIN, width: layout.width - 2 * MARGIN, height: layout.height - 2 * MARGIN })
        for (const [name, value] of Object.entries(sight)) frame.current?.setAttribute(name, String(value))
        map.current?.toggleAttribute('data-needed', isNeeded && layout.boxes.size > 0)
        // It must not dodge about while the user pans, least of all from under the pointer.
        if (isByHand || !map.current || map.current.matches(':hover')) return
        const boxes = view.nodes.flatMap(({ id, shape }) => (shape !== 'expanded' && layout.boxes.get(id)) || [])
        const room = { width: (width + SURROUND) / zoom, height: (height + SURROUND) / zoom }
        map.current.dataset.corner = corner.current = emptiestCorner(sight, room, boxes, corner.current)
      }),
    [camera, view, layout, width, height],
  )

  const steer = ({ currentTarget, clientX, clientY, pointerId, buttons }: PointerEvent<SVGSVGElement>): void => {
    if (buttons !== 1) return
    currentTarget.setPointerCapture(pointerId)
    camera.moveTo(new DOMPoint(clientX, clientY).matrixTransform(currentTarget.getScreenCTM()?.inverse()))
  }
  return (
    <svg
      ref={map}
      className="graph-minimap"
      width={width}
      height={height}
      viewBox={`0 0 ${layout.width} ${layout.height}`}
      aria-hidden
      onPointerDown={steer}
      onPointerMove={(event) => event.currentTarget.hasPointerCapture(event.pointerId) && steer(event)}
    >
      {view.nodes.map(({ id, shape, actions, unused }) => (
        <rect
          key={id}
          className="graph-speck"
          {...layout.boxes.get(id)}
          data-faint={shape === 'expanded' || unused}
          data-action={shape === 'expanded' ? undefined : ACTIONS.find((action) => actions[action])}
        />
      ))}
      <rect ref={frame} className="graph-sight" />
    </svg>
  )
}
