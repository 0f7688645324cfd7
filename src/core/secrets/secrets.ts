import { append, cached } from '../base/collections'
import { textOf, type SourceFile, type Span } from '../hcl/source'
import { doubtfulComments } from './comments'
import { stretchesOf, takesAll, type DataRule, type Stretch } from './in-data'
import { TextNet } from './text-net'

export const MASK = '(sensitive)'

const MAX_SNIPPET = 160
const SNIPPET_LEAD = 40

export type FileRole = 'configuration' | 'variables' | 'data'

/** Each stretch is listed under every line that it touches. */
type ByLine = Map<number, Stretch[]>

/** What must not be shown: places in one version of the files, and, as a second net, texts wherever they turn up. */
export class Secrets {
  /** Rises whenever more is hidden. */
  revision = 0
  readonly #whole = new Set<string>()
  readonly #net = new TextNet()
  readonly #pieces = new TextNet()
  /** By file name, since each reader of a data file has its own `SourceFile`. */
  readonly #places = new Map<string, Stretch[]>()
  readonly #passages = new Map<string, Stretch[]>()
  readonly #data: DataRule[] = []
  /** Worked out for a file when it is first asked about. */
  readonly #lines = new Map<string, ByLine>()
  readonly #comments = new Map<string, ByLine>()
  readonly #texts = new Map<SourceFile, ByLine>()
  readonly #roleOf: (name: string) => FileRole

  constructor(roleOf: (name: string) => FileRole) {
    this.#roleOf = roleOf
  }

  addText(secret: string): void {
    if (secret === '' || this.#whole.has(secret)) return
    this.#whole.add(secret)
    this.#changed()
    this.#net.add(secret)
  }

  /** A piece of a secret, which a message may quote. Sought in source and values too, one such as "https://" would blank out too much. */
  addPiece(piece: string): void {
    this.#changed()
    this.#pieces.add(piece)
  }

  /** In clear text, so they must not leave the analysis. */
  texts(): string[] {
    return [...this.#whole]
  }

  addSpan({ file, start, end }: Span): void {
    this.#changed()
    this.#lines.delete(file.name)
    append(this.#places, file.name, [start, end])
  }

  /** A reference that a secret passes through. It is shown, but a comment beside it may hold the value that it replaced. */
  addPassage({ file, start, end }: Span): void {
    this.#changed()
    append(this.#passages, file.name, [start, end])
  }

  addData(rule: DataRule): void {
    this.#changed()
    this.#lines.clear()
    this.#data.push(rule)
  }

  /** Whether a literal lies in a sensitive place, in a file of any kind. */
  hides(span: Span): boolean {
    const { file } = span
    if (touching(this.#placesIn(file), span).length > 0) return true
    // A function can cut a piece out of a secret in a data file.
    const texts = (): ByLine => cached(this.#texts, file, () => byLine(file, this.#net.find(file.text)))
    return this.#roleOf(file.name) === 'data' && touching(texts(), span).length > 0
  }

  /** Whether all of a data file is sensitive. */
  hidesFile(name: string): boolean {
    return this.#data.some((rule) => takesAll(rule) && rule.names.test(name))
  }

  /** Whether a value is a secret or holds one. */
  taints(text: string): boolean {
    return this.#whole.has(text) || this.#net.find(text).length > 0
  }

  mask(text: string): string {
    return blankOut(text, [...this.#net.find(text), ...this.#pieces.find(text)])
  }

  /** A stretch of source with its secrets masked and its lines kept. */
  maskSpan(span: Span): string {
    const text = textOf(span)
    const mayHoldComment = span.end > span.file.line(span.file.lineAt(span.start)).end || /#|\/[/*]/.test(text)
    const placed = [...touching(this.#placesIn(span.file), span), ...(mayHoldComment ? touching(this.#commentsIn(span.file), span) : [])]
    const hidden = placed.map(([start, end]): Stretch => [Math.max(0, start - span.start), end - span.start])
    return blankOut(text, [...hidden, ...this.#findInSource(text)])
  }

  /** The line on which a span starts, masked and shortened. */
  snippet({ file, start }: Span): string {
    const line = file.line(file.lineAt(start))
    const masked = this.maskSpan(line)
    const column = Math.min(start - line.start, masked.length)
    const from = masked.length > MAX_SNIPPET && column > MAX_SNIPPET - SNIPPET_LEAD ? column - SNIPPET_LEAD : 0
    const shown = masked.slice(from).trim().replace(/\s+=/, ' =')
    return `${from > 0 ? '…' : ''}${shown.slice(0, MAX_SNIPPET)}${shown.length > MAX_SNIPPET ? '…' : ''}`
  }

  #changed(): void {
    this.revision++
    if (this.#comments.size > 0) this.#comments.clear()
    if (this.#texts.size > 0) this.#texts.clear()
  }

  #placesIn(file: SourceFile): ByLine {
    return cached(this.#lines, file.name, () => {
      const rules = this.#roleOf(file.name) === 'data' ? this.#data.filter(({ names }) => names.test(file.name)) : []
      return byLine(file, [...(this.#places.get(file.name) ?? []), ...rules.flatMap((rule) => stretchesOf(rule, file.text))])
    })
  }

  #commentsIn(file: SourceFile): ByLine {
    return cached(this.#comments, file.name, () => {
      const [places, role] = [this.#placesIn(file), this.#roleOf(file.name)]
      const passages = byLine(file, this.#passages.get(file.name) ?? [])
      const isMasked = (line: number): boolean =>
        places.has(line) || passages.has(line) || this.#findInSource(textOf(file.line(line))).length > 0
      const isPlain = role === 'data' && places.size === 0
      return byLine(file, isPlain ? [] : doubtfulComments(file, role !== 'configuration', isMasked))
    })
  }

  #findInSource(text: string): Stretch[] {
    const found = this.#net.find(text)
    for (const { 0: quoted, index } of this.#whole.size > 0 ? text.matchAll(/"[^"\n]{1,3}"/g) : [])
      if (this.#whole.has(quoted.slice(1, -1))) found.push([index, index + quoted.length])
    return found
  }
}

function linesOf({ file, start, end }: Span): number[] {
  const first = file.lineAt(start)
  return Array.from({ length: file.lineAt(end) - first + 1 }, (_, index) => first + index)
}

function byLine(file: SourceFile, stretches: Stretch[]): ByLine {
  const lines: ByLine = new Map()
  for (const stretch of stretches) for (const line of linesOf({ file, start: stretch[0], end: stretch[1] })) append(lines, line, stretch)
  return lines
}

function touching(lines: ByLine, span: Span): Stretch[] {
  const near = lines.size > 0 ? linesOf(span).flatMap((line) => lines.get(line) ?? []) : []
  return [...new Set(near)].filter(([start, end]) => start < span.end && end > span.start)
}

function blankOut(text: string, stretches: Stretch[]): string {
  let shown = ''
  let at = 0
  for (const [start, end] of stretches.toSorted(([a], [b]) => a - b)) {
    if (start > at || shown === '') shown += text.slice(at, start) + MASK
    shown += text.slice(Math.max(at, start), end).replace(/[^\n]/g, '')
    at = Math.max(at, end)
  }
  return shown + text.slice(at)
}
