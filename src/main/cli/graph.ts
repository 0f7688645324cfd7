import { graphDocument, graphText, pathText } from '../../core/report/graph'
import { answer, printJson, printText, reportDiagnostics } from './output'
import { openRoot, sourceDiagnostics, type CommonOptions } from './workspace'

export function graph(options: CommonOptions): void {
  const analysis = openRoot(options)
  const diagnostics = sourceDiagnostics(analysis)
  if (options.json) printJson({ ...graphDocument(analysis.graph), diagnostics })
  else printText((palette) => graphText(analysis, palette))
  reportDiagnostics(diagnostics)
}

export function path(from: string, to: string, options: CommonOptions): void {
  const analysis = openRoot(options)
  const diagnostics = sourceDiagnostics(analysis)
  reportDiagnostics(diagnostics)
  const found = analysis.path(from, to)
  answer(options.json, { ...found, diagnostics }, (palette) => pathText(found, palette))
}
