import { MAX_NESTING } from '../base/limits'
import type { SourceFile, Span } from './source'

/** Thrown to abandon an argument or block header. Not an `Error`, as a stack trace would only cost time. */
export class SyntaxFault {
  readonly summary: string
  readonly detail: string
  readonly start: number
  readonly end: number

  constructor(summary: string, detail: string, start: number, end: number) {
    this.summary = summary
    this.detail = detail
    this.start = start
    this.end = end
  }
}

export const TOO_DEEP = 'Nested too deeply'

const IDENTIFIER = /[\p{ID_Start}_][\p{ID_Continue}-]*/uy

function isAsciiNamePart(code: number): boolean {
  return (code >= 97 && code <= 122) || code === 95 || (code >= 48 && code <= 57) || code === 45 || (code >= 65 && code <= 90)
}

/** A cursor over HCL text. The grammar reads characters directly, because templates make tokens depend on context. */
export class Scanner {
  readonly file: SourceFile
  readonly text: string
  at = 0
  depth = 0
  /** True inside brackets, where a line end is only space. */
  multiline = false

  constructor(file: SourceFile, text: string = file.text) {
    this.file = file
    this.text = text
  }

  /** Skips spaces and comments, and returns the next character: empty at the end of the text. */
  peek(multiline: boolean = this.multiline): string {
    const { text } = this
    for (;;) {
      const code = text.charCodeAt(this.at)
      if (code === 32 || code === 9 || (code === 13 && text[this.at + 1] === '\n') || (code === 10 && multiline)) this.at++
      else if (code === 35 || (code === 47 && text[this.at + 1] === '/')) this.at = this.lineEnd(this.at)
      else if (code === 47 && text[this.at + 1] === '*') this.#skipBlockComment()
      else return text[this.at] ?? ''
    }
  }

  lineEnd(from: number): number {
    const end = this.text.indexOf('\n', from)
    return end < 0 ? this.text.length : end
  }

  #skipBlockComment(): void {
    const close = this.text.indexOf('*/', this.at + 2)
    if (close < 0) this.fail('Unterminated comment', 'There is no closing */ for this comment.')
    this.at = close + 2
  }

  accept(token: string): boolean {
    this.peek()
    if (!this.text.startsWith(token, this.at)) return false
    this.at += token.length
    return true
  }

  expect(token: string, purpose: string): void {
    if (!this.accept(token)) this.fail(`Missing ${token}`, `Expected ${token} ${purpose}.`)
  }

  /** Reads a name that starts exactly at the cursor. */
  name(): string | undefined {
    const { text, at: start } = this
    let end = start
    while (isAsciiNamePart(text.charCodeAt(end))) end++
    if (text.charCodeAt(end) > 127) return this.match(IDENTIFIER)
    if (end === start || text.charCodeAt(start) <= 57) return undefined
    this.at = end
    return text.slice(start, end)
  }

  expectName(purpose: string): string {
    this.peek()
    return this.name() ?? this.fail('Missing name', `Expected a name ${purpose}.`)
  }

  acceptKeyword(keyword: string): boolean {
    this.peek()
    const start = this.at
    if (this.name() === keyword) return true
    this.at = start
    return false
  }

  /** Reads what a sticky pattern matches at the cursor. */
  match(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.at
    const found = pattern.exec(this.text)?.[0]
    if (found) this.at += found.length
    return found
  }

  descend(): void {
    if (++this.depth > MAX_NESTING) this.fail(TOO_DEEP, `Whyform reads at most ${MAX_NESTING} levels of blocks, brackets and operators.`)
  }

  spanFrom(start: number): Span {
    return { file: this.file, start, end: this.at }
  }

  fail(summary: string, detail: string, start: number = this.at): never {
    const width = (this.text.codePointAt(start) ?? 0) > 0xffff ? 2 : 1
    throw new SyntaxFault(summary, detail, start, Math.min(Math.max(this.at, start + width), this.text.length))
  }
}

export function isIdentifier(text: string): boolean {
  IDENTIFIER.lastIndex = 0
  return IDENTIFIER.exec(text)?.[0] === text
}
