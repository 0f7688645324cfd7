import { MAX_SYNTAX_ERRORS } from '../base/limits'
import type { Attribute, Block, Body } from './ast'
import { parseExpression } from './expression'
import { Scanner, SyntaxFault, TOO_DEEP } from './scanner'
import type { SourceFile, Span } from './source'
import { parseQuoted } from './template'

const UNCLOSED = 'Unclosed block'
export const TOP_LEVEL_HEADER =
  /(?:resource|data|ephemeral|action|module|variable|output|provider|check) +"|(?:locals|terraform|moved|removed|import) *\{/y
const LINE_OPENING = /[ \t]*(?:[\p{L}_][\p{L}\p{N}_-]*[ \t]*(?:=(?![=>])|["{])|\})/uy

export function parseNative(file: SourceFile): { body: Body; faults: SyntaxFault[] } {
  const parsed = new BodyParser(file, false).parse()
  // A missing brace swallows every later block, so read again and let an unindented header end the open one.
  return parsed.faults.some(({ summary }) => summary === UNCLOSED) ? new BodyParser(file, true).parse() : parsed
}

class BodyParser {
  readonly #scanner: Scanner
  readonly #headersClose: boolean
  readonly #faults: SyntaxFault[] = []

  constructor(file: SourceFile, headersClose: boolean) {
    this.#scanner = new Scanner(file)
    this.#headersClose = headersClose
    if (file.text.startsWith('\uFEFF')) this.#scanner.at++
  }

  parse(): { body: Body; faults: SyntaxFault[] } {
    return { body: this.#body(undefined), faults: this.#faults }
  }

  #body(header: Span | undefined): Body {
    const scanner = this.#scanner
    const { depth } = scanner
    const body: Body = { attributes: [], blocks: [] }
    const names = new Set<string>()
    for (;;) {
      let start = scanner.at
      try {
        const next = scanner.peek(true)
        start = scanner.at
        if (header && scanner.accept('}')) return body
        if (next === '' || (header && this.#atTopLevelHeader())) break
        this.#item(body, names)
      } catch (fault) {
        if (!(fault instanceof SyntaxFault)) throw fault
        scanner.depth = depth
        scanner.multiline = false
        this.#recover(fault, start)
      }
    }
    if (header && !this.#gaveUp)
      this.#faults.push(new SyntaxFault(UNCLOSED, 'There is no closing brace for this block.', header.start, header.end))
    return body
  }

  get #gaveUp(): boolean {
    return this.#faults.length >= MAX_SYNTAX_ERRORS || this.#faults.at(-1)?.summary === TOO_DEEP
  }

  #atTopLevelHeader(): boolean {
    const { text, at } = this.#scanner
    TOP_LEVEL_HEADER.lastIndex = at
    return this.#headersClose && text[at - 1] === '\n' && TOP_LEVEL_HEADER.test(text)
  }

  #item(body: Body, names: Set<string>): void {
    const scanner: Scanner = this.#scanner
    const start = scanner.at
    const name = scanner.name() ?? scanner.fail('Argument or block definition required', 'Expected name = value, or a block.')
    const nameSpan = scanner.spanFrom(start)
    if (scanner.accept('=')) {
      if (names.has(name)) scanner.fail('Attribute redefined', `The argument ${name} was already set.`, start)
      names.add(name)
      this.#attribute(body, name, nameSpan)
    } else body.blocks.push(this.#block(name, nameSpan))
    const next = scanner.peek()
    if (next !== '\n' && next !== '' && !this.#atTopLevelHeader())
      scanner.fail('Missing newline', 'Each argument and block must end its line.')
  }

  /** Adds the argument before reading its value, so that a half-typed local stays declared. */
  #attribute(body: Body, name: string, nameSpan: Span): void {
    const { file, at } = this.#scanner
    const attribute: Attribute = {
      file,
      start: nameSpan.start,
      end: at,
      name,
      nameSpan,
      expression: { kind: 'invalid', file, start: at, end: at },
    }
    body.attributes.push(attribute)
    const expression = parseExpression(this.#scanner)
    body.attributes[body.attributes.length - 1] = { file, start: nameSpan.start, end: expression.end, name, nameSpan, expression }
  }

  #block(type: string, typeSpan: Span): Block {
    const scanner: Scanner = this.#scanner
    const labels: string[] = []
    let header = typeSpan
    while (!scanner.accept('{')) {
      labels.push(this.#label())
      header = scanner.spanFrom(typeSpan.start)
    }
    scanner.descend()
    const next = scanner.peek()
    const body = next === '\n' || next === '' || next === '}' ? this.#body(header) : this.#singleLineBody()
    scanner.depth--
    return { file: scanner.file, start: typeSpan.start, end: scanner.at, type, labels, header, body }
  }

  #label(): string {
    const scanner: Scanner = this.#scanner
    if (scanner.peek() !== '"')
      return scanner.name() ?? scanner.fail('Invalid block definition', 'Expected = and a value, or labels and {.')
    const label = parseQuoted(scanner)
    return label.kind === 'literal'
      ? String(label.value)
      : scanner.fail('Invalid block label', 'A label cannot hold a template.', label.start)
  }

  #singleLineBody(): Body {
    const scanner = this.#scanner
    const body: Body = { attributes: [], blocks: [] }
    const start = scanner.at
    const name = scanner.expectName('or a new line after {')
    const nameSpan = scanner.spanFrom(start)
    scanner.expect('=', 'because a single-line block can hold only one argument')
    this.#attribute(body, name, nameSpan)
    scanner.expect('}', 'because a single-line block can hold only one argument')
    return body
  }

  /** Resumes at the next line that, by its indentation, starts a sibling or closes the parent. */
  #recover(fault: SyntaxFault, itemStart: number): void {
    const scanner = this.#scanner
    const { text } = scanner
    this.#faults.push(fault)
    const indent = itemStart - (text.lastIndexOf('\n', itemStart - 1) + 1)
    const from = fault.summary === 'Missing newline' ? fault.start : itemStart
    for (let line = scanner.lineEnd(from) + 1; line < text.length && !this.#gaveUp; line = scanner.lineEnd(line) + 1) {
      scanner.at = line
      const opening = scanner.match(LINE_OPENING)
      if (!opening) continue
      const lineIndent = opening.length - opening.trimStart().length
      scanner.at = line
      if (opening.endsWith('}') ? lineIndent < indent : lineIndent <= indent) return
    }
    scanner.at = text.length
  }
}
