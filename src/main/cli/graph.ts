import { pathBetween } from '../../core/explain/dependency-path'
import type { Graph } from '../../core/graph/types'
import { downstreamOf, upstreamOf } from '../../core/graph/walk'
import type { RootModel } from '../../core/model/root-model'
import { graphDot } from '../../core/report/documents/pictures'
import { graphDocument, graphText, pathText } from '../../core/report/graph'
import { printJson, printText, reportDiagnostics } from './output'
import { answerFromSource } from './question'
import { print } from './stdout'
import { openRoot, sourceDiagnostics, type CommonOptions } from './workspace'

export interface GraphOptions extends CommonOptions {
  format: 'text' | 'json' | 'dot' | 'mermaid' | 'svg'
  focus?: string
}

/** A node with all that it waits for and all that waits for it. A module stands for its start and its end. */
function around(model: RootModel, address: string): Graph {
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
  const model = openRoot(options)
  const diagnostics = sourceDiagnostics(model)
  const shown = focus === undefined ? model.graph : around(model, focus)
  if (options.json || format === 'json') printJson({ ...graphDocument(shown), diagnostics })
  else if (format === 'text') printText((palette) => graphText(shown, palette))
  else print(`${format === 'dot' ? graphDot(shown) : await (await import('./picture')).picture(model, format, focus)}\n`)
  reportDiagnostics(diagnostics)
}

export function path(from: string, to: string, options: CommonOptions): void {
  answerFromSource(options, (model) => pathBetween(model, from, to), pathText)
}
