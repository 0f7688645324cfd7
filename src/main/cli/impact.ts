import { impactOf } from '../../core/impact/impact'
import { impactText } from '../../core/report/impact'
import { answer, reportDiagnostics } from './output'
import { openRoot, sourceDiagnostics, type CommonOptions } from './workspace'

export function impact(address: string, options: CommonOptions): void {
  const analysis = openRoot(options)
  const diagnostics = sourceDiagnostics(analysis)
  reportDiagnostics(diagnostics)
  const found = impactOf(analysis, address)
  answer(options.json, { ...found, diagnostics }, (palette) => impactText(found, palette))
}
