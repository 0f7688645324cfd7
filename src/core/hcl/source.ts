import { characterEnds, MAY_COMBINE } from '../base/characters'
import type { Position, Range } from '../base/range'

/** A stretch of one file, in UTF-16 offsets. Every syntax node is one. */
export interface Span {
  readonly file: SourceFile
  readonly start: number
  readonly end: number
}

/** How many of the ascending `values` are at most `limit`. */
function countUpTo(values: readonly number[], limit: number): number {
  let low = 0
  for (let high = values.length; low < high;) {
    const middle = (low + high) >> 1
    if ((values[middle] ?? 0) <= limit) low = middle + 1
    else high = middle
  }
  return low
}

export class SourceFile {
  readonly name: string
  readonly text: string
  #lineStarts: number[] | undefined
  #mayCombine: boolean | undefined
  #ends: Map<number, number[] | undefined> | undefined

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
    return Math.max(1, countUpTo(this.lineStarts, offset))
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
    const ends = this.#characterEnds(line)
    const width = ends ? countUpTo(ends, offset - start) : offset - start
    return { line, column: width + 1 }
  }

  offsetAt({ line, column }: Position): number {
    const span = this.line(line)
    const ends = this.#characterEnds(line)
    const width = ends && column > 1 ? (ends[column - 2] ?? Infinity) : column - 1
    return Math.min(span.start + width, span.end)
  }

  /** `undefined` for a line whose characters are one unit each. */
  #characterEnds(line: number): number[] | undefined {
    if (!(this.#mayCombine ??= MAY_COMBINE.test(this.text))) return undefined
    this.#ends ??= new Map()
    if (!this.#ends.has(line)) {
      const text = textOf(this.line(line))
      this.#ends.set(line, MAY_COMBINE.test(text) ? characterEnds(text) : undefined)
    }
    return this.#ends.get(line)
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
