import type { Position, Range } from '../range'

/** A stretch of one file, in UTF-16 offsets. Every syntax node is one. */
export interface Span {
  readonly file: SourceFile
  readonly start: number
  readonly end: number
}

const SURROGATE = /[\uD800-\uDBFF]/

export class SourceFile {
  readonly name: string
  readonly text: string
  #lineStarts: number[] | undefined
  #hasSurrogates: boolean | undefined

  constructor(name: string, text: string) {
    this.name = name
    this.text = text
  }

  get lineStarts(): readonly number[] {
    if (this.#lineStarts) return this.#lineStarts
    const starts = [0]
    for (let at = this.text.indexOf('\n'); at >= 0; at = this.text.indexOf('\n', at + 1)) starts.push(at + 1)
    return (this.#lineStarts = starts)
  }

  /** The line that holds `offset`, counted from 1. */
  lineAt(offset: number): number {
    const starts = this.lineStarts
    let low = 0
    for (let high = starts.length - 1; low < high;) {
      const middle = (low + high + 1) >> 1
      if ((starts[middle] ?? 0) <= offset) low = middle
      else high = middle - 1
    }
    return low + 1
  }

  /** A whole line without its line end. */
  line(line: number): Span {
    const start = this.lineStarts[line - 1] ?? this.text.length
    const next = this.lineStarts[line]
    const end = next === undefined ? this.text.length : next - (this.text[next - 2] === '\r' ? 2 : 1)
    return { file: this, start, end }
  }

  positionAt(offset: number): Position {
    const line = this.lineAt(offset)
    const start = this.lineStarts[line - 1] ?? 0
    this.#hasSurrogates ??= SURROGATE.test(this.text)
    const width = this.#hasSurrogates ? Array.from(this.text.slice(start, offset)).length : offset - start
    return { line, column: width + 1 }
  }

  offsetAt({ line, column }: Position): number {
    const span = this.line(line)
    const before = Array.from(textOf(span)).slice(0, column - 1)
    return span.start + before.join('').length
  }
}

export function rangeOf({ file, start, end }: Span): Range {
  return { filename: file.name, start: file.positionAt(start), end: file.positionAt(end) }
}

export function textOf({ file, start, end }: Span): string {
  return file.text.slice(start, end)
}

export function spanning(first: Span, last: Span): Span {
  return { file: first.file, start: first.start, end: last.end }
}

export function encloses(outer: Span, inner: Span): boolean {
  return outer.file === inner.file && outer.start <= inner.start && inner.end <= outer.end
}
