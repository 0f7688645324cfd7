import type { Analysis } from '../../core/analysis/analysis'
import { graphDot } from '../../core/export/pictures'
import type { Graph } from '../../core/graph/types'
import { downstreamOf, upstreamOf } from '../../core/graph/walk'
import { graphDocument, graphText, pathText } from '../../core/report/graph'
import { printJson, printText, reportDiagnostics } from './output'
import { answerFromSource } from './question'
import { openRoot, sourceDiagnostics, type CommonOptions } from './workspace'

export interface GraphOptions extends CommonOptions {
  format: 'text' | 'json' | 'dot' | 'mermaid' | 'svg'
  focus?: string
}

/** A node with all that it waits for and all that waits for it. A module stands for its start and its end. */
function around(analysis: Analysis, address: string): Graph {
  const { graph: whole } = analysis
  const centre = analysis.nodeAt(address)
  const ends = whole.nodes.filter((node) => node === centre || (centre.child && node.child === centre.child))
  const kept = new Set([...upstreamOf(ends), ...downstreamOf(ends)])
  return {
    ...whole,
    nodes: whole.nodes.filter((node) => kept.has(node)),
    edges: whole.edges.filter(({ from, to }) => kept.has(from) && kept.has(to)),
  }
}

export async function graph(options: GraphOptions): Promise<void> {
  const { format, focus } = options
  const analysis = openRoot(options)
  const diagnostics = sourceDiagnostics(analysis)
  const shown = focus === undefined ? analysis.graph : around(analysis, focus)
  if (options.json || format === 'json') printJson({ ...graphDocument(shown), diagnostics })
  else if (format === 'text') printText((palette) => graphText(shown, palette))
  else console.log(format === 'dot' ? graphDot(shown) : await (await import('./picture')).picture(analysis, format, focus))
  reportDiagnostics(diagnostics)
}

export function path(from: string, to: string, options: CommonOptions): void {
  answerFromSource(options, (analysis) => analysis.path(from, to), pathText)
}
