import type { ElkNode } from 'elkjs/lib/elk-api'
import type { RootModel } from '../../core/model/root-model'
import { labelOf, viewMermaid, viewSvg, type Placement } from '../../core/report/documents/pictures'
import { viewQueries } from '../../core/view/queries'
import type { ViewScope, View } from '../../core/view/types'

const CHARACTER_WIDTH = 7.3
const LAYOUT = {
  'elk.hierarchyHandling': 'INCLUDE_CHILDREN',
  'elk.json.shapeCoords': 'ROOT',
  'elk.json.edgeCoords': 'ROOT',
  'elk.padding': '[top=30,left=12,bottom=12,right=12]',
}

async function place({ nodes, edges }: View): Promise<Placement> {
  const { default: ELK } = await import('elkjs/lib/elk.bundled.js')
  const within = (parent: string | null): ElkNode[] =>
    nodes
      .filter((node) => node.parent === parent)
      .map((node) => ({
        id: node.id,
        width: Math.ceil(labelOf(node).length * CHARACTER_WIDTH) + 16,
        height: 28,
        children: within(node.id),
      }))
  const input = { id: ' ', children: within(null), edges: edges.map(({ id, from, to }) => ({ id, sources: [to], targets: [from] })) }
  const root: ElkNode = await new ELK().layout(input, { layoutOptions: LAYOUT })
  const placed = [root]
  for (const node of placed) placed.push(...(node.children ?? []))
  return {
    width: root.width ?? 0,
    height: root.height ?? 0,
    boxes: new Map(placed.map(({ id, x = 0, y = 0, width = 0, height = 0 }) => [id, { x, y, width, height }])),
    lines: new Map(
      root.edges?.map(({ id, sections = [] }) => [
        id,
        sections.flatMap(({ startPoint, bendPoints = [], endPoint }) => [startPoint, ...bendPoints, endPoint]),
      ]),
    ),
  }
}

/** Draws what the workbench would: blocks alone, folded where there are too many. */
export async function picture(model: RootModel, format: 'mermaid' | 'svg', focus: string | undefined): Promise<string> {
  const scope: ViewScope = focus === undefined ? { kind: 'overview' } : { kind: 'focus', address: focus, direction: 'both' }
  const view = viewQueries(model).view({ scope, expanded: {}, showValues: false })
  for (const note of view.notes) console.error(note)
  return format === 'mermaid' ? viewMermaid(view) : viewSvg(view, await place(view))
}
