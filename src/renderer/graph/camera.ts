import { select, type Selection } from 'd3-selection'
import { zoom, zoomIdentity, zoomTransform, type D3ZoomEvent, type ZoomBehavior } from 'd3-zoom'
import { centreOf, distanceBetween, type Box, type Point, type Size } from './geometry'
import type { Layout } from './layout'

const MARGIN = 12
const MAX_FIT_SCALE = 1.1
/** Names cannot be read below this. */
const READABLE_SCALE = 0.6

/** Pan and zoom. It writes the transform straight to the DOM, so that dragging renders nothing. */
export class Camera {
  readonly #element: SVGSVGElement
  readonly #svg: Selection<SVGSVGElement, unknown, null, undefined>
  readonly #zoom: ZoomBehavior<SVGSVGElement, unknown>
  readonly #resizes: ResizeObserver
  /** Repeats the last framing when the pane is resized, until the user takes over. */
  #reframe: (() => void) | undefined

  constructor(svg: SVGSVGElement, scene: SVGGElement) {
    this.#element = svg
    this.#svg = select(svg)
    this.#zoom = zoom<SVGSVGElement, unknown>()
      .scaleExtent([0.02, 3])
      .clickDistance(4)
      .on('zoom', ({ transform, sourceEvent }: D3ZoomEvent<SVGSVGElement, unknown>) => {
        scene.setAttribute('transform', transform.toString())
        if (sourceEvent) this.#reframe = undefined
      })
    this.#svg.call(this.#zoom).on('dblclick.zoom', null)
    this.#resizes = new ResizeObserver(() => this.#reframe?.())
    this.#resizes.observe(svg)
  }

  dispose(): void {
    this.#resizes.disconnect()
    this.#svg.on('.zoom', null)
  }

  /** Shows the whole layout, or only `attention` where the whole would be too small to read. */
  fit(layout: Size, attention?: Box): void {
    const whole = { x: 0, y: 0, width: layout.width, height: layout.height }
    const target = attention && this.#scaleFor(whole) < READABLE_SCALE ? attention : whole
    this.#centre(centreOf(target), Math.min(this.#scaleFor(target), target === whole ? MAX_FIT_SCALE : 0.85))
    this.#reframe = () => this.fit(layout, attention)
  }

  zoomBy(factor: number): void {
    this.#reframe = undefined
    this.#zoom.scaleBy(this.#svg, factor)
  }

  /** Moves only when the box is out of sight or too small to read. */
  bringIntoView(box: Box): void {
    const transform = zoomTransform(this.#element)
    const [left, top] = transform.apply([box.x, box.y])
    const [right, bottom] = transform.apply([box.x + box.width, box.y + box.height])
    const { clientWidth, clientHeight } = this.#element
    if (left >= 0 && top >= 0 && right <= clientWidth && bottom <= clientHeight && transform.k >= READABLE_SCALE) return
    this.#reframe = undefined
    this.#centre(centreOf(box), Math.min(Math.max(transform.k, 0.85), this.#scaleFor(box)))
  }

  /** After an edit, keeps the node nearest the middle of the pane where it was. */
  follow(before: Layout, after: Layout): void {
    const [x, y] = zoomTransform(this.#element).invert([this.#element.clientWidth / 2, this.#element.clientHeight / 2])
    const [anchor] = [...before.boxes]
      .flatMap(([id, was]) => {
        const now = after.boxes.get(id)
        return now ? [{ was, now, distance: distanceBetween(centreOf(was), { x, y }) }] : []
      })
      .toSorted((a, b) => a.distance - b.distance)
    if (!anchor) return this.fit(after)
    this.#zoom.translateBy(this.#svg, anchor.was.x - anchor.now.x, anchor.was.y - anchor.now.y)
    this.#reframe &&= () => this.fit(after)
  }

  #scaleFor({ width, height }: Size): number {
    const { clientWidth, clientHeight } = this.#element
    return Math.max(0.02, Math.min((clientWidth - 2 * MARGIN) / (width || 1), (clientHeight - 2 * MARGIN) / (height || 1)))
  }

  #centre({ x, y }: Point, scale: number): void {
    const { clientWidth, clientHeight } = this.#element
    this.#zoom.transform(this.#svg, zoomIdentity.translate(clientWidth / 2 - x * scale, clientHeight / 2 - y * scale).scale(scale))
  }
}
