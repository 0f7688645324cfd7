import type { Expression, Loop } from './ast'
import { parseExpression, parseLoopHead } from './expression'
import type { Scanner } from './scanner'

type Piece = { start: number; end: number } & (
  | { kind: 'text'; text: string }
  | { kind: 'value' | 'if'; expression: Expression }
  | { kind: 'for'; head: Pick<Loop, 'keyName' | 'valueName' | 'collection'> }
  | { kind: 'else' | 'endif' | 'endfor' }
)

/** How a template ends: at a quote, at a heredoc's marker line, or with the text. */
type Closing = { kind: 'quote' } | { kind: 'marker'; marker: string } | { kind: 'end' }

const PLAIN_STRING = /"[^"\\$%\r\n]*"/y
const QUOTED_RUN = /[^"\\$%\r\n]+/y
const RAW_RUN = /[^$%\n]+/y
/** Any code point but half of a surrogate pair. */
const UNICODE_ESCAPE = /\\((u|U0000)(?![dD][89a-fA-F])|U00(0[1-9a-fA-F]|10))[\da-fA-F]{4}/y
const ESCAPES: Record<string, string> = { n: '\n', r: '\r', t: '\t', '"': '"', '\\': '\\' }
const LONE_RETURN = /\r(?!\n)/
const BLANK_LINE = /^[^\P{White_Space}\r]*\r?$/u
const LINE_END = /\r?\n/y

export function parseQuoted(scanner: Scanner): Expression {
  const { file, at: start } = scanner
  const plain = scanner.match(PLAIN_STRING)
  if (plain) return { kind: 'literal', file, start, end: scanner.at, value: plain.slice(1, -1) }
  scanner.at++
  return assemble(scanner, readPieces(scanner, { kind: 'quote' }, start), start)
}

export function parseHeredoc(scanner: Scanner): Expression {
  const start = scanner.at
  const flush = scanner.accept('<<-')
  const marker = flush || scanner.accept('<<') ? scanner.name() : undefined
  if (!marker || !scanner.match(LINE_END)) scanner.fail('Invalid expression', 'A heredoc starts with <<MARKER and a new line.', start)
  const pieces = readPieces(scanner, { kind: 'marker', marker }, start)
  if (flush) removeIndentation(pieces)
  return assemble(scanner, pieces, start)
}

/** Reads all the remaining text as a template, as in a JSON string or a template file. */
export function parseBareTemplate(scanner: Scanner): Expression {
  return assemble(scanner, readPieces(scanner, { kind: 'end' }, 0), 0)
}

function closes(scanner: Scanner, closing: Closing, start: number): boolean {
  const { text, at } = scanner
  if (closing.kind === 'end') return at >= text.length
  if (closing.kind === 'quote') {
    if (at >= text.length || text[at] === '\n' || text[at] === '\r')
      scanner.fail('Unterminated string', 'There is no closing quote on this line.', start)
    if (text[at] === '"') scanner.at++
    return scanner.at > at
  }
  if (at >= text.length) {
    scanner.at = scanner.lineEnd(start)
    scanner.fail('Unterminated heredoc', `There is no line that holds only ${closing.marker}.`, start)
  }
  if (text[at - 1] !== '\n') return false
  const line = text.slice(at, scanner.lineEnd(at))
  if (!line.includes(closing.marker) || !BLANK_LINE.test(line.replace(closing.marker, ' '))) return false
  scanner.at += line.length - (line.endsWith('\r') ? 1 : 0)
  return true
}

function readPieces(scanner: Scanner, closing: Closing, templateStart: number): Piece[] {
  const pieces: Piece[] = []
  let trimsNext = false
  while (!closes(scanner, closing, templateStart)) {
    const start = scanner.at
    if (!atSequence(scanner)) {
      const text = readText(scanner, closing.kind === 'quote')
      if (closing.kind === 'marker' && LONE_RETURN.test(text))
        scanner.fail('Invalid character', 'A carriage return must be followed by a line feed.', start)
      pieces.push({ kind: 'text', start, end: scanner.at, text: trimsNext ? text.trimStart() : text })
      trimsNext = false
      continue
    }
    const previous = pieces.at(-1)
    const trimsPrevious = scanner.text[start + 2] === '~'
    if (trimsPrevious && previous?.kind === 'text') previous.text = previous.text.trimEnd()
    const { multiline } = scanner
    scanner.at += trimsPrevious ? 3 : 2
    scanner.multiline = true
    const piece: Piece =
      scanner.text[start] === '$'
        ? { kind: 'value', start, end: start, expression: parseExpression(scanner) }
        : readDirective(scanner, start)
    trimsNext = scanner.accept('~}')
    if (!trimsNext) scanner.expect('}', 'to close the template sequence')
    scanner.multiline = multiline
    piece.end = scanner.at
    pieces.push(piece)
  }
  return pieces
}

function atSequence({ text, at }: Scanner): boolean {
  return text[at + 1] === '{' && (text[at] === '$' || text[at] === '%')
}

/** Reads literal text up to a sequence, a quote or the end of the line. */
function readText(scanner: Scanner, quoted: boolean): string {
  let read = ''
  for (;;) {
    read += scanner.match(quoted ? QUOTED_RUN : RAW_RUN) ?? ''
    const next = scanner.text[scanner.at]
    if (next === '\\') read += readEscape(scanner)
    else if ((next === '$' || next === '%') && !atSequence(scanner)) {
      const escaped = scanner.text.startsWith(`${next}{`, scanner.at + 1)
      read += escaped ? `${next}{` : next
      scanner.at += escaped ? 3 : 1
    } else if (next === '\n' && !quoted) {
      scanner.at++
      return `${read}\n`
    } else return read
  }
}

function readEscape(scanner: Scanner): string {
  const unicode = scanner.match(UNICODE_ESCAPE)
  if (unicode) return String.fromCodePoint(Number.parseInt(unicode.slice(2), 16))
  const escaped = ESCAPES[scanner.text[scanner.at + 1] ?? ''] ?? scanner.fail('Invalid escape sequence', 'Write \\\\ for a backslash.')
  scanner.at += 2
  return escaped
}

function readDirective(scanner: Scanner, start: number): Piece {
  const keyword = scanner.expectName('after %{')
  if (keyword === 'if') return { kind: 'if', start, end: start, expression: parseExpression(scanner) }
  if (keyword === 'for') return { kind: 'for', start, end: start, head: parseLoopHead(scanner) }
  if (keyword === 'else' || keyword === 'endif' || keyword === 'endfor') return { kind: keyword, start, end: start }
  return scanner.fail('Invalid template directive', 'Expected if, else, endif, for or endfor. Write %%{ for a literal %{.', start)
}

function removeIndentation(pieces: Piece[]): void {
  const lineStarts = pieces.filter((piece, index) => {
    const previous = pieces[index - 1]
    const startsLine = !previous || (previous.kind === 'text' && previous.text.endsWith('\n'))
    return startsLine && !(piece.kind === 'text' && piece.text.endsWith('\n') && piece.text.trim() === '')
  })
  const indentOf = (piece: Piece): number => (piece.kind === 'text' ? piece.text.length - piece.text.trimStart().length : 0)
  const indent = lineStarts.reduce((least, piece) => Math.min(least, indentOf(piece)), Infinity)
  for (const piece of lineStarts) if (piece.kind === 'text') piece.text = piece.text.slice(indent)
}

/** Nests the directives, and reduces a template with no sequence to a literal. */
function assemble(scanner: Scanner, pieces: Piece[], start: number): Expression {
  const { file, at: end } = scanner
  const [only] = pieces
  if (pieces.length === 1 && only?.kind === 'value') return { kind: 'group', file, start, end, inner: only.expression }
  if (pieces.every((piece) => piece.kind === 'text'))
    return { kind: 'literal', file, start, end, value: pieces.map(({ text }) => text).join('') }
  let next = 0

  function close(kind: Piece['kind'], opening: Piece): number {
    const piece = pieces[next++]
    return piece?.kind === kind
      ? piece.end
      : scanner.fail(`Missing ${kind}`, `This directive needs a matching %{ ${kind} }.`, opening.start)
  }

  function sequence(from: number): Expression {
    scanner.descend()
    const parts: Expression[] = []
    for (
      let piece = pieces[next];
      piece && piece.kind !== 'else' && piece.kind !== 'endif' && piece.kind !== 'endfor';
      piece = pieces[next]
    ) {
      next++
      if (piece.kind === 'text') parts.push({ kind: 'literal', file, start: piece.start, end: piece.end, value: piece.text })
      else if (piece.kind === 'value') parts.push(piece.expression)
      else if (piece.kind === 'if') {
        const whenTrue = sequence(piece.end)
        const whenFalse = sequence(pieces[next]?.kind === 'else' ? close('else', piece) : whenTrue.end)
        parts.push({
          kind: 'conditional',
          file,
          start: piece.start,
          end: close('endif', piece),
          condition: piece.expression,
          whenTrue,
          whenFalse,
        })
      } else if (piece.kind === 'for') {
        const value = sequence(piece.end)
        const span = { file, start: piece.start, end: close('endfor', piece) }
        parts.push({
          kind: 'join',
          ...span,
          loop: { kind: 'for', ...span, ...piece.head, key: undefined, value, condition: undefined, grouped: false },
        })
      }
    }
    scanner.depth--
    return { kind: 'template', file, start: from, end: pieces[next]?.start ?? end, parts }
  }

  const template = sequence(start)
  const stray = pieces[next]
  if (stray) scanner.fail(`Unexpected ${stray.kind}`, 'This directive has no matching if or for.', stray.start)
  return template
}
