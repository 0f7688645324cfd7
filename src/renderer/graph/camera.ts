import { select, type Selection } from 'd3-selection'
import { zoom, zoomIdentity, zoomTransform, type D3ZoomEvent, type ZoomBehavior } from 'd3-zoom'
import type { Box, Point, Size } from '../../core/view/layout'
import { centreOf, distanceBetween, EASY_SCALE, READABLE_SCALE } from './geometry'
import type { Layout } from './layout'

const MARGIN = 12
const REPLACED_SHARE = 0.2
const MAX_FIT_SCALE = 1.1

/** Pan and zoom. It writes the transform straight to the DOM, so that dragging renders nothing. */
export class Camera {
  readonly #element: SVGSVGElement
  readonly #svg: Selection<SVGSVGElement, unknown, null, undefined>
  readonly #zoom: ZoomBehavior<SVGSVGElement, unknown>
  readonly #resizes: ResizeObserver
  #watcher: ((isByHand?: boolean) => void) | undefined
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
        this.#watcher?.(Boolean(sourceEvent))
        if (sourceEvent) this.#reframe = undefined
      })
    this.#svg.call(this.#zoom).on('dblclick.zoom', null)
    this.#resizes = new ResizeObserver(() => (this.#reframe ?? this.#watcher)?.())
    this.#resizes.observe(svg)
  }

  dispose(): void {
    this.#resizes.disconnect()
    this.#svg.on('.zoom', null)
  }

  /** Shows the whole layout. Where that would be too small to read, shows as much as it can around `attention`. */
  fit(layout: Size, attention?: Box): void {
    const whole = this.#scaleFor(layout)
    const scale = attention && whole < READABLE_SCALE ? EASY_SCALE : Math.min(whole, MAX_FIT_SCALE)
    const wanted = centreOf(attention ?? { x: 0, y: 0, width: 0, height: 0 })
    const withinLayout = (at: number, length: number, room: number): number => {
      const half = (room / 2 - MARGIN) / scale
      return length <= 2 * half ? length / 2 : Math.min(Math.max(at, half), length - half)
    }
    const { clientWidth, clientHeight } = this.#element
    this.#centre({ x: withinLayout(wanted.x, layout.width, clientWidth), y: withinLayout(wanted.y, layout.height, clientHeight) }, scale)
    this.#reframe = () => this.fit(layout, attention)
  }

  /** Tells which part of the layout is in sight, now and whenever that changes, and whether a drag or the wheel changed it. */
  watch(listener: (sight: Box, scale: number, isByHand: boolean) => void): () => void {
    this.#watcher = (isByHand = false): void => {
      const { x, y, k } = zoomTransform(this.#element)
      listener({ x: -x / k, y: -y / k, width: this.#element.clientWidth / k, height: this.#element.clientHeight / k }, k, isByHand)
    }
    this.#watcher()
    return () => (this.#watcher = undefined)
  }

  moveTo(centre: Point): void {
    this.#reframe = undefined
    this.#centre(centre, zoomTransform(this.#element).k)
  }

  zoomBy(factor: number): void {
    this.#reframe = undefined
    this.#zoom.scaleBy(this.#svg, factor)
  }

  canRead(size: Size): boolean {
    return this.#scaleFor(size) >= READABLE_SCALE
  }

  /** Moves only when the box is out of sight or too small to read. */
  bringIntoView(box: Box): void {
    const transform = zoomTransform(this.#element)
    if (this.shows(box) && transform.k >= READABLE_SCALE) return
    this.#reframe = undefined
    this.#centre(centreOf(box), Math.min(Math.max(transform.k, 0.85), this.#scaleFor(box)))
  }

  /**
   * After an edit, keeps the node nearest the middle of the pane where it was, unless that would push part of a fitted picture
   * out of the pane, or the node `kept` out of sight.
   */
  follow(before: Layout, after: Layout, kept = ''): void {
    const [keptWas, keptNow] = [before.boxes.get(kept), after.boxes.get(kept)]
    const held = keptWas && this.shows(keptWas) ? keptNow : undefined
    const [x, y] = zoomTransform(this.#element).invert([this.#element.clientWidth / 2, this.#element.clientHeight / 2])
    const [anchor] = [...before.boxes]
      .flatMap(([id, was]) => {
        const now = after.boxes.get(id)
        return now ? [{ was, now, distance: distanceBetween(centreOf(was), { x, y }) }] : []
      })
      .toSorted((a, b) => a.distance - b.distance)
    if (!anchor) return this.fit(after, keptNow)
    const shared = [...after.boxes.keys()].filter((id) => before.boxes.has(id)).length
    // What is mostly another picture has nothing to hold still.
    if (before.boxes.size - shared > before.boxes.size * REPLACED_SHARE) return this.fit(after, keptNow ?? anchor.now)
    const wasFitted = this.#reframe !== undefined && (this.shows({ x: 0, y: 0, ...before }) || this.#scaleFor(after) >= READABLE_SCALE)
    this.#zoom.translateBy(this.#svg, anchor.was.x - anchor.now.x, anchor.was.y - anchor.now.y)
    this.#reframe = wasFitted ? (): void => this.fit(after, held ?? anchor.now) : undefined
    if (!this.shows({ x: 0, y: 0, ...after })) this.#reframe?.()
    if (held && !this.shows(held)) this.#nudgeTo(held)
  }

  shows({ x, y, width, height }: Box): boolean {
    const transform = zoomTransform(this.#element)
    const [left, top] = transform.apply([x, y])
    const [right, bottom] = transform.apply([x + width, y + height])
    return left >= 0 && top >= 0 && right <= this.#element.clientWidth && bottom <= this.#element.clientHeight
  }

  /** Pans no further than it takes to show the box. */
  #nudgeTo({ x, y, width, height }: Box): void {
    const transform = zoomTransform(this.#element)
    const shift = (start: number, length: number, room: number): number =>
      Math.max(MARGIN - start, Math.min(0, room - MARGIN - start - length * transform.k)) / transform.k
    const { clientWidth, clientHeight } = this.#element
    this.#zoom.translateBy(this.#svg, shift(transform.applyX(x), width, clientWidth), shift(transform.applyY(y), height, clientHeight))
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
