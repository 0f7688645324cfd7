import type { Analysis } from '../../core/analysis/analysis'
import type { Palette } from '../../core/report/terminal'
import { answer, reportDiagnostics } from './output'
import { openRoot, sourceDiagnostics, type CommonOptions } from './workspace'

/** Answers from the source alone. Its errors are told first, as they may be why an address is not found. */
export function answerFromSource<Found extends object>(
  options: CommonOptions,
  ask: (analysis: Analysis) => Found,
  text: (found: Found, palette: Palette) => string,
): void {
  const analysis = openRoot(options)
  const diagnostics = sourceDiagnostics(analysis)
  reportDiagnostics(diagnostics)
  const found = ask(analysis)
  answer(options.json, { ...found, diagnostics }, (palette) => text(found, palette))
}
