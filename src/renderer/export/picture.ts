import { MIN_NOTE_WIDTH, NOTE_HEIGHT, NOTE_SIZE, noteLines } from '../../core/report/documents/picture-notes'
import { afterFirstPicture } from '../graph/first-picture'
import { download } from './download'
import { inlineStyles } from './inline-styles'

const MARGIN = 16
/** Browsers refuse a larger canvas. */
const MAX_PIXELS_ACROSS = 16_000

function svgElement(name: string, attributes: Record<string, string | number>): SVGElement {
  const element = document.createElementNS('http://www.w3.org/2000/svg', name)
  for (const [attribute, value] of Object.entries(attributes)) element.setAttribute(attribute, String(value))
  return element
}

/** Leaves nothing that offers a click or a key. */
function makeInert(copy: SVGElement): void {
  for (const tip of copy.querySelectorAll('.graph-toggle title')) tip.remove()
  for (const element of copy.querySelectorAll('[role]')) {
    for (const attribute of ['role', 'tabindex', 'aria-expanded']) element.removeAttribute(attribute)
  }
}

/** The whole graph on show, with the style sheet's effect written into it so that it stands alone. What it leaves out is said beneath. */
function standaloneSvg(): { text: string; width: number; height: number } | undefined {
  const scene = document.querySelector<SVGGElement>('.graph-canvas > g')
  const pane = scene?.closest('.graph-pane')
  if (!scene || !pane) return undefined
  const box = scene.getBBox()
  const said = pane.querySelector('[data-notes]')
  const inner = Math.max(Math.ceil(box.width), said ? MIN_NOTE_WIDTH : 0)
  const notes = noteLines(said?.textContent ?? '', inner)
  const [x, y] = [Math.floor(box.x) - MARGIN, Math.floor(box.y) - MARGIN]
  const bottom = Math.ceil(box.height) + 2 * MARGIN
  const [width, height] = [inner + 2 * MARGIN, bottom + notes.length * NOTE_HEIGHT]

  const svg = svgElement('svg', { viewBox: `${x} ${y} ${width} ${height}`, width, height })
  const copy = scene.cloneNode(true) as SVGGElement
  svg.append(svgElement('rect', { x, y, width, height, fill: getComputedStyle(pane).backgroundColor }), copy)
  inlineStyles(scene, copy, svg)
  copy.removeAttribute('transform')
  makeInert(copy)
  const type = { 'font-family': getComputedStyle(scene).fontFamily, 'font-size': NOTE_SIZE, fill: getComputedStyle(said ?? pane).color }
  for (const [index, note] of notes.entries()) {
    svg.appendChild(svgElement('text', { ...type, x: x + MARGIN, y: y + bottom + index * NOTE_HEIGHT + 4 })).textContent = note
  }
  return { text: new XMLSerializer().serializeToString(svg), width, height }
}

export async function exportPicture(format: 'svg' | 'png'): Promise<void> {
  await afterFirstPicture()
  const svg = standaloneSvg()
  if (!svg) throw new Error('There is no graph to export yet.')
  if (format === 'svg') return download('whyform-graph.svg', new Blob([svg.text], { type: 'image/svg+xml' }))
  const image = new Image()
  image.src = `data:image/svg+xml,${encodeURIComponent(svg.text)}`
  await image.decode()
  const scale = Math.min(2, MAX_PIXELS_ACROSS / Math.max(svg.width, svg.height))
  const canvas = new OffscreenCanvas(svg.width * scale, svg.height * scale)
  canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height)
  download('whyform-graph.png', await canvas.convertToBlob())
}
