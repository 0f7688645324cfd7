import { useEffect, useRef } from 'react'
import type { Step } from '../../core/results/step'
import type { Box } from '../../core/view/layout'
import type { Highlight } from '../../core/view/types'
import type { Subject } from '../state/selection'
import type { Camera } from './camera'
import type { Picture } from './picture'

/** Brings a clicked step's arrow into sight, with the nodes at its ends. It does so once, so that typing moves nothing. */
export function usePanToStep(camera: Camera | undefined, { view, layout }: Picture, step: Step | null, lit: Highlight | undefined): void {
  const shown = useRef<Step>(undefined)
  useEffect(() => {
    if (!camera || !step || !lit || shown.current === step) return
    shown.current = step
    const edge = view.edges.find(({ id }) => lit.edges.includes(id))
    const boxes = (edge ? [edge.from, edge.to] : lit.nodes).flatMap((id) => layout.boxes.get(id) ?? [])
    // An arrow too long to be read whole is shown at its head.
    const target = [boxes, boxes.slice(0, 1)].find((some) => some.length > 0 && camera.canRead(boxAround(some)))
    if (target) camera.bringIntoView(boxAround(target))
  }, [camera, view, layout, step, lit])
}

/** Brings the node of a chosen change into sight, once. */
export function usePanToChange(camera: Camera | undefined, subject: Subject | null, box: Box | undefined): void {
  const shown = useRef<Subject>(undefined)
  useEffect(() => {
    if (!camera || !box || subject?.kind !== 'change' || shown.current === subject) return
    shown.current = subject
    if (!camera.shows(box)) camera.bringIntoView(box)
  }, [camera, subject, box])
}

function boxAround(boxes: Box[]): Box {
  const [x, y] = [Math.min(...boxes.map((box) => box.x)), Math.min(...boxes.map((box) => box.y))]
  const [right, bottom] = [Math.max(...boxes.map((box) => box.x + box.width)), Math.max(...boxes.map((box) => box.y + box.height))]
  return { x, y, width: right - x, height: bottom - y }
}
