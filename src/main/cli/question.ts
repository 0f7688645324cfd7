import type { RootModel } from '../../core/model/root-model'
import type { Palette } from '../../core/report/terminal'
import { openRoot } from './open-root'
import { answer, reportDiagnostics } from './output'
import { sourceDiagnostics, type CommonOptions } from './workspace'

/** Answers from the source alone. Its errors are told first, as they may be why an address is not found. */
export function answerFromSource<Found extends object>(
  options: CommonOptions,
  ask: (model: RootModel) => Found,
  text: (found: Found, palette: Palette) => string,
): void {
  const model = openRoot(options)
  const diagnostics = sourceDiagnostics(model)
  reportDiagnostics(diagnostics)
  const found = ask(model)
  answer(options.json, { ...found, diagnostics }, (palette) => text(found, palette))
}
