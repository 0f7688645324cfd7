import type { Graph, GraphNode } from '../../graph/types'
import type { PlacedView } from '../../view/layout'
import type { View, ViewNode } from '../../view/types'
import { printableLine } from '../terminal'
import { html, mermaid } from './escape'

/** Every node and edge. As everywhere, arrows run from what is waited for to what waits. */
export function graphDot({ nodes, edges }: Graph): string {
  const quoted = ({ address }: GraphNode): string => `"${printableLine(address).replace(/["\\]/g, '\\$&')}"`
  const styles: Record<string, string> = { reference: 'solid', depends_on: 'dashed' }
  const arrows = edges.map(({ from, to, kind }) => `  ${quoted(to)} -> ${quoted(from)} [style=${styles[kind] ?? 'dotted'}]`)
  return ['digraph {', '  rankdir=LR', '  node [shape=box]', ...Array.from(nodes, (node) => `  ${quoted(node)}`), ...arrows, '}'].join('\n')
}

export function labelOf({ id, parent, shape, name }: ViewNode): string {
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

export function viewSvg({ nodes, edges, notes }: View, { width, height, boxes, lines }: PlacedView): string {
  const shapes = nodes.flatMap((node) => {
    const box = boxes.get(node.id)
    const fill = node.shape === 'expanded' ? '#3a51d10d' : '#f5f6f8'
    return box
      ? `<rect x="${box.x}" y="${box.y}" width="${box.width}" height="${box.height}" rx="5" fill="${fill}" stroke="#8b93a1"/><text x="${box.x + 8}" y="${box.y + 18}">${html(labelOf(node))}</text>`
      : []
  })
  const arrows = edges.map(({ id, kind }) => {
    const points = (lines.get(id)?.points ?? []).map(({ x, y }) => `${x},${y}`).join(' ')
    return `<polyline points="${points}" fill="none" stroke="#59616f"${kind === 'depends_on' ? ' stroke-dasharray="5 3"' : ''} marker-end="url(#head)"/>`
  })
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" font-family="monospace" font-size="12">`,
    `<desc>${html(notes.join(' '))}</desc>`,
    '<marker id="head" markerWidth="8" markerHeight="8" refX="7" refY="4" orient="auto"><path d="M0 0L8 4L0 8z" fill="#59616f"/></marker>',
    '<rect width="100%" height="100%" fill="#fff"/>',
    ...shapes,
    ...arrows,
    '</svg>',
  ].join('\n')
}
