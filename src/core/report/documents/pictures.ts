import type { Graph, GraphNode } from '../../graph/types'
import type { Box, PlacedView } from '../../view/layout'
import type { Shape, View, ViewEdgeKind, ViewNode } from '../../view/types'
import { printableLine } from '../terminal'
import { html, mermaid } from './escape'
import { MIN_NOTE_WIDTH, NOTE_HEIGHT, NOTE_SIZE, noteLines } from './picture-notes'

/** Every node and edge. As everywhere, arrows run from what is waited for to what waits. */
export function graphDot({ nodes, edges }: Graph): string {
  const quoted = ({ address }: GraphNode): string => `"${printableLine(address).replace(/["\\]/g, '\\$&')}"`
  const styles: Record<string, string> = { reference: 'solid', depends_on: 'dashed' }
  const arrows = edges.map(({ from, to, kind }) => `  ${quoted(to)} -> ${quoted(from)} [style=${styles[kind] ?? 'dotted'}]`)
  return ['digraph {', '  rankdir=LR', '  node [shape=box]', ...Array.from(nodes, (node) => `  ${quoted(node)}`), ...arrows, '}'].join('\n')
}

function labelOf({ id, parent, shape, name }: ViewNode): string {
  return shape === 'fold' ? name : id.slice(parent === null ? 0 : parent.length + 1)
}

export function viewMermaid({ nodes, edges, notes }: View): string {
  const ids = new Map(nodes.map(({ id }, index) => [id, `n${index}`]))
  const within = (parent: string | null): string[] =>
    nodes
      .filter((node) => node.parent === parent)
      .flatMap((node) => {
        const box = `${ids.get(node.id)}["${mermaid(labelOf(node))}"]`
        return node.shape === 'expanded' ? [`subgraph ${box}`, ...within(node.id), 'end'] : box
      })
  const arrows = edges.map(({ from, to, kind }) => `${ids.get(to)} ${kind === 'depends_on' ? '-. depends_on .->' : '-->'} ${ids.get(from)}`)
  return [
    'flowchart LR',
    ...[...within(null), ...arrows, ...notes.map((note) => `%% ${printableLine(note)}`)].map((line) => `  ${line}`),
  ].join('\n')
}

const LINE_COLOURS = { plain: '#59616f', dependsOn: '#8a3fb8' }
const FILLS: Partial<Record<Shape, string>> = { block: '#f5f6f8', expanded: '#3a51d1', collapsed: '#e9ecfa' }
const DASHES: Partial<Record<ViewEdgeKind, string>> = { depends_on: '5 3', provider: '1.5 3.5', implied: '8 3 1.5 3' }
const KEYS: Partial<Record<ViewEdgeKind, string>> = {
  depends_on: 'A dashed one is a depends_on entry.',
  provider: 'A dotted one is the use of a provider configuration.',
  implied: 'A dash-dot one is added by Terraform.',
}
const INSET = 12

/** A box that stands for more than it shows says how much. */
export function svgLabelOf(node: ViewNode): string {
  return node.shape === 'collapsed' || node.shape === 'opaque' ? `${labelOf(node)} (${node.caption})` : labelOf(node)
}

function nodeSvg(node: ViewNode, { x, y, width, height }: Box): string {
  const { shape, pinned } = node
  const paint = [
    `fill="${FILLS[shape] ?? '#fff'}"`,
    ...(shape === 'expanded' ? ['fill-opacity="0.05"'] : []),
    pinned ? 'stroke="#3a51d1" stroke-width="2"' : 'stroke="#8b93a1"',
    ...(shape === 'fold' || shape === 'opaque' ? ['stroke-dasharray="4 3"'] : []),
  ]
  const weight = pinned || shape === 'expanded' ? ' font-weight="bold"' : ''
  return `<rect x="${x}" y="${y}" width="${width}" height="${height}" rx="5" ${paint.join(' ')}/><text x="${x + 8}" y="${y + 18}"${weight}>${html(svgLabelOf(node))}</text>`
}

/** The file has no legend beside it, so it says beneath the picture how to read it and what is left out. */
export function viewSvg({ nodes, edges, notes }: View, placed: PlacedView): string {
  const shapes = nodes.flatMap((node) => {
    const box = placed.boxes.get(node.id)
    return box ? nodeSvg(node, box) : []
  })
  const arrows = edges.map(({ id, kind }) => {
    const points = (placed.lines.get(id)?.points ?? []).map(({ x, y }) => `${x},${y}`).join(' ')
    const tone = kind === 'depends_on' ? 'dependsOn' : 'plain'
    const dashes = DASHES[kind] ? ` stroke-dasharray="${DASHES[kind]}"` : ''
    return `<polyline points="${points}" fill="none" stroke="${LINE_COLOURS[tone]}"${dashes} marker-end="url(#${tone})"/>`
  })
  const key =
    edges.length > 0 ? ['An arrow points at the block that waits.', ...new Set(edges.flatMap(({ kind }) => KEYS[kind] ?? []))] : []
  const width = Math.max(placed.width, MIN_NOTE_WIDTH)
  const caption = noteLines([...key, ...notes].join(' '), width - 2 * INSET)
  const height = placed.height + (caption.length > 0 ? caption.length * NOTE_HEIGHT + INSET : 0)
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" font-family="monospace" font-size="12">`,
    `<desc>${html(notes.join(' '))}</desc>`,
    ...Object.entries(LINE_COLOURS).map(
      ([id, colour]) =>
        `<marker id="${id}" markerWidth="8" markerHeight="8" refX="7" refY="4" orient="auto"><path d="M0 0L8 4L0 8z" fill="${colour}"/></marker>`,
    ),
    '<rect width="100%" height="100%" fill="#fff"/>',
    ...shapes,
    ...arrows,
    ...caption.map(
      (line, index) =>
        `<text x="${INSET}" y="${placed.height + (index + 1) * NOTE_HEIGHT - 4}" font-size="${NOTE_SIZE}" fill="#59616f">${html(line)}</text>`,
    ),
    '</svg>',
  ].join('\n')
}
