import { isatty } from 'node:tty'
import pc from 'picocolors'
import type { Diagnostic, Severity } from '../../core/base/range'
import { findingLines } from '../../core/report/findings'
import { FORMAT_VERSION, jsonPieces, snakeCased } from '../../core/report/json'
import { diagnosticLines, type Palette } from '../../core/report/terminal'
import type { Finding } from '../../core/results/finding'
import { trippedGates } from '../../core/results/gates'
import type { PlanResult } from '../../core/results/plan-result'
import { print } from './stdout'

/** A pipe's `isTTY` is undefined, which picocolors takes as leave to colour in CI and on Windows. */
export function paletteFor(stream: NodeJS.WriteStream & { fd: number }): Palette {
  return pc.createColors(isatty(stream.fd) && stream.hasColors())
}

/** Prints an object whose keys are already spelled for JSON. */
export function printJson(document: object): void {
  for (const piece of jsonPieces({ format_version: FORMAT_VERSION, ...document }, process.stdout.isTTY ? 2 : 0)) print(piece)
  print('\n')
}

export function printText(text: (palette: Palette) => string): void {
  print(`${text(paletteFor(process.stdout))}\n`)
}

export function answer(json: boolean | undefined, document: object, text: (palette: Palette) => string): void {
  if (json) printJson(snakeCased(document))
  else printText(text)
}

/** Terraform's errors, explained. */
export function reportFindings(findings: Finding[]): void {
  for (const finding of findings) console.error(`${findingLines(finding, paletteFor(process.stderr)).join('\n')}\n`)
  if (findings.some(({ severity }) => severity === 'error')) process.exitCode = 2
}

/** An answer that comes with an error is still an answer, and exits with 2. */
export function reportDiagnostics(diagnostics: Diagnostic[]): void {
  for (const diagnostic of diagnostics) console.error(diagnosticLines(diagnostic, paletteFor(process.stderr)).join('\n'))
  if (diagnostics.some(({ severity }) => severity === 'error')) process.exitCode = 2
}

export function applyGates(gates: string[] | undefined, plan: PlanResult | undefined, remarks: () => { severity: Severity }[]): void {
  const tripped = trippedGates(gates ?? [], plan, remarks)
  if (tripped.length === 0) return
  console.error(`Failing on ${tripped.join(', ')}.`)
  process.exitCode = 2
}
