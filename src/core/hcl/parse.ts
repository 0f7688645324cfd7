import type { Diagnostic } from '../base/range'
import type { Body, Expression } from './ast'
import { parseExpression } from './expression'
import { parseJson } from './json'
import { parseNative } from './native'
import { Scanner, SyntaxFault } from './scanner'
import { rangeOf, SourceFile } from './source'
import { parseBareTemplate } from './template'

export interface ParsedFile {
  file: SourceFile
  body: Body
  diagnostics: Diagnostic[]
}

/** Never throws: broken text yields diagnostics beside whatever could be read. */
export function parse(filename: string, text: string): ParsedFile {
  const file = new SourceFile(filename, text)
  const { body, faults } = filename.endsWith('.json') ? parseJson(file, !/\.(tf|tofu)\.json$/.test(filename)) : parseNative(file)
  const diagnostics = faults.map(({ summary, detail, start, end }): Diagnostic => ({
    severity: 'error',
    summary,
    detail,
    range: rangeOf({ file, start, end }),
  }))
  return { file, body, diagnostics }
}

function parseWhole(file: SourceFile, grammar: (scanner: Scanner) => Expression): Expression | undefined {
  const scanner = new Scanner(file)
  scanner.multiline = true
  try {
    const expression = grammar(scanner)
    return scanner.peek() === '' ? expression : undefined
  } catch (fault) {
    if (fault instanceof SyntaxFault) return undefined
    throw fault
  }
}

/** Reads text that is one expression, such as an address or a `-var` value. */
export function parseLoneExpression(text: string): Expression | undefined {
  return parseWhole(new SourceFile('', text), parseExpression)
}

export function parseTemplateFile(file: SourceFile): Expression | undefined {
  return parseWhole(file, parseBareTemplate)
}
