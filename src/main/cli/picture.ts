import type { RootModel } from '../../core/model/root-model'
import { svgLabelOf, viewMermaid, viewSvg } from '../../core/report/documents/pictures'
import { placeView, type LayoutStyle } from '../../core/view/layout'
import { viewQueries } from '../../core/view/queries'
import type { ViewScope } from '../../core/view/types'
import { openRoot } from './open-root'
import { reportDiagnostics } from './output'
import { print } from './stdout'
import { sourceDiagnostics, type CommonOptions } from './workspace'

const CHARACTER_WIDTH = 7.3
const OPTIONS = { 'elk.hierarchyHandling': 'INCLUDE_CHILDREN', 'elk.padding': '[top=30,left=12,bottom=12,right=12]' }
const STYLE: LayoutStyle = {
  options: { ...OPTIONS, 'elk.padding': '[top=12,left=12,bottom=12,right=12]' },
  nodeOf: (node) => {
    const width = Math.ceil(svgLabelOf(node).length * CHARACTER_WIDTH) + 16
    // An open module is at least as wide as its name.
    const frame = { ...OPTIONS, 'elk.nodeSize.constraints': 'MINIMUM_SIZE', 'elk.nodeSize.minimum': `(${width},28)` }
    return node.shape === 'expanded' ? { layoutOptions: frame } : { width, height: 28 }
  },
}

/** Draws what the workbench would: blocks alone, folded where there are too many. */
export async function draw(model: RootModel, format: 'mermaid' | 'svg', focus: string | undefined): Promise<string> {
  const scope: ViewScope = focus === undefined ? { kind: 'overview' } : { kind: 'focus', address: focus, direction: 'both' }
  const view = viewQueries(model).view({ scope, expanded: {}, showValues: false })
  for (const note of view.notes) console.error(note)
  if (format === 'mermaid') return viewMermaid(view)
  const { default: ELK } = await import('elkjs/lib/elk.bundled.js')
  return viewSvg(view, await placeView(new ELK(), view, STYLE))
}

export async function picture(options: CommonOptions, format: 'mermaid' | 'svg', focus: string | undefined): Promise<void> {
  const model = openRoot(options)
  // An address that names nothing is refused.
  if (focus !== undefined) model.nodeAt(focus)
  print(`${await draw(model, format, focus)}\n`)
  reportDiagnostics(sourceDiagnostics(model))
}
