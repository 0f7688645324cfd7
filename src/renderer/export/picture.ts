import { afterFirstPicture } from '../graph/first-picture'
import { download } from './download'

const MARGIN = 16
/** Browsers refuse a larger canvas. */
const MAX_PIXELS_ACROSS = 16_000
const PAINT = [
  'fill',
  'stroke',
  'stroke-width',
  'stroke-dasharray',
  'opacity',
  'font-family',
  'font-size',
  'font-weight',
  'font-variant-ligatures',
  'text-anchor',
  'dominant-baseline',
  'display',
]

/** The whole graph on show, with the style sheet's effect written into it so that it stands alone. */
function standaloneSvg(): { text: string; width: number; height: number } | undefined {
  const scene = document.querySelector<SVGGElement>('.graph-canvas > g')
  if (!scene) return undefined
  const copy = scene.cloneNode(true) as SVGGElement
  const copies = copy.querySelectorAll<SVGElement>('*')
  for (const [index, element] of scene.querySelectorAll('*').entries()) {
    const style = getComputedStyle(element)
    for (const property of PAINT) copies[index]?.style.setProperty(property, style.getPropertyValue(property))
  }
  copy.removeAttribute('transform')
  copy.removeAttribute('style')
  const box = scene.getBBox()
  const [width, height] = [Math.ceil(box.width) + 2 * MARGIN, Math.ceil(box.height) + 2 * MARGIN]
  const svg = document.createElementNS('http://www.w3.org/2000/svg', 'svg')
  svg.setAttribute('viewBox', `${box.x - MARGIN} ${box.y - MARGIN} ${width} ${height}`)
  svg.setAttribute('width', String(width))
  svg.setAttribute('height', String(height))
  svg.style.background = getComputedStyle(document.body).backgroundColor
  svg.append(copy)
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
