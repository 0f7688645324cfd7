import { explainProvider } from '../../core/analysis/provider'
import { providerText } from '../../core/report/graph'
import { answer, reportDiagnostics } from './output'
import { openRoot, sourceDiagnostics, type CommonOptions } from './workspace'

export function provider(address: string, options: CommonOptions): void {
  const analysis = openRoot(options)
  const diagnostics = sourceDiagnostics(analysis)
  reportDiagnostics(diagnostics)
  const found = explainProvider(analysis, address)
  answer(options.json, { ...found, diagnostics }, (palette) => providerText(found, palette))
}
