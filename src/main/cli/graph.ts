import type { Graph } from '../../core/graph/types'
import { downstreamOf, upstreamOf } from '../../core/graph/walk'
import { LoadedRoot } from '../../core/model/loaded-root'
import { graphDot } from '../../core/report/documents/pictures'
import { graphDocument, graphText } from '../../core/report/graph'
import { printJson, printText, reportDiagnostics } from './output'
import { print } from './stdout'
import { findRoot, sourceDiagnostics, type CommonOptions } from './workspace'

export interface GraphOptions extends CommonOptions {
  format: 'text' | 'json' | 'dot' | 'mermaid' | 'svg'
  focus?: string
}

/** A node with all that it waits for and all that waits for it. A module stands for its start and its end. */
function around(model: LoadedRoot, address: string): Graph {
  const { graph: whole } = model
  const centre = model.nodeAt(address)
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
  if (!options.json && (format === 'mermaid' || format === 'svg')) return (await import('./picture')).picture(options, format, focus)
  const model = new LoadedRoot(...findRoot(options))
  const diagnostics = sourceDiagnostics(model)
  const shown = focus === undefined ? model.graph : around(model, focus)
  if (options.json || format === 'json') printJson({ ...graphDocument(shown), diagnostics })
  else if (format === 'text') printText((palette) => graphText(shown, palette))
  else print(`${graphDot(shown)}\n`)
  reportDiagnostics(diagnostics)
}
