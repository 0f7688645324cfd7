import { diffArrays } from 'diff'
import { toCharacterColumn, toUnitColumn } from '../../core/base/columns'
import type { Position, Range } from '../../core/base/range'
import { fitsMasked, pairLines } from './line-pairs'

const MAX_EDITED_TOKENS = 200

interface Token {
  text: string
  /** Columns, in UTF-16 units. */
  start: number
  end: number
}

const linesOf = (text: string): string[] => text.replace(/^\uFEFF/, '').split(/\r?\n/)

function tokensOf(line: string): Token[] {
  return Array.from(line.matchAll(/[\p{L}\p{M}\p{N}_-]+|\S/gu), ({ 0: text, index }) => ({
    text,
    start: index + 1,
    end: index + 1 + text.length,
  }))
}

/** Each token of the old line, with what it is in the new one if it is still there. */
function pairTokens(oldLine: string, newLine: string): { old: Token; now?: Token }[] {
  const [olds, nows] = [tokensOf(oldLine), tokensOf(newLine)]
  const parts = diffArrays(olds, nows, { comparator: (a, b) => a.text === b.text, maxEditLength: MAX_EDITED_TOKENS }) ?? []
  let at = 0
  return parts.flatMap(({ added, removed, value }) =>
    added ? [] : value.map((token) => ({ old: olds[at++]!, now: removed ? undefined : token })),
  )
}

/** Carries places in one text of a file over to a later one. The earlier may have its secrets masked. */
export class TextMap {
  readonly #olds: string[]
  readonly #nows: string[]
  readonly #pairs: Map<number, number>

  constructor(
    earlier: string,
    readonly text: string,
  ) {
    this.#olds = linesOf(earlier)
    this.#nows = linesOf(text)
    this.#pairs = pairLines(this.#olds, this.#nows)
  }

  /** `undefined` when the line is gone. One that was partly retyped is still there. */
  line(line: number): number | undefined {
    const now = this.#pairs.get(line - 1)
    return now === undefined ? undefined : now + 1
  }

  /** `undefined` when the text at either end of the range is gone. */
  range(range: Range): Range | undefined {
    const { start, end } = range
    const isEmpty = start.line === end.line && start.column === end.column
    const from = this.#position(start, 'start')
    const to = isEmpty ? from : this.#position(end, 'end')
    if (!from || !to || (to.line - from.line || to.column - from.column) < 0) return undefined
    return { filename: range.filename, start: from, end: to }
  }

  #position(position: Position, side: 'start' | 'end'): Position | undefined {
    const line = this.line(position.line)
    if (line === undefined) return undefined
    const [old = '', now = ''] = [this.#olds[position.line - 1], this.#nows[line - 1]]
    if (old === now || (position.column === 1 && side === 'end') || fitsMasked(old, now)) return { line, column: position.column }
    // What is left of a masked line has moved along with its indent.
    if (fitsMasked(old.trim(), now.trim())) return { line, column: Math.max(1, position.column + now.search(/\S/) - old.search(/\S/)) }
    const column = toUnitColumn(old, position.column)
    const tokens = pairTokens(old, now)
    const token =
      side === 'start' ? tokens.find(({ old: { end } }) => end > column) : tokens.findLast(({ old: { start } }) => start < column)
    if (!token) return old.slice(column - 1).trim() === '' ? { line, column: toCharacterColumn(now, now.length + 1) } : undefined
    if (!token.now) return undefined
    const within = Math.min(Math.max(column - token.old.start, 0), token.old.text.length)
    return { line, column: toCharacterColumn(now, token.now.start + within) }
  }
}
