import { cached } from '../base/collections'
import { encloses, textOf, type SourceFile, type Span } from '../hcl/source'

export const MASK = '(sensitive)'

/** A shorter secret is masked only where it is a whole value, or it would blank out ordinary words. */
const SHORTEST_SOUGHT = 4
const MAX_SNIPPET = 160
const SNIPPET_LEAD = 40

/** Every value and stretch of source that must not be shown. */
export class Secrets {
  /** Rises whenever more is hidden. */
  revision = 0
  readonly #whole = new Set<string>()
  readonly #sought = new Set<string>()
  /** The lengths of the sought texts, by how they begin. Thousands can begin alike, but few differ in length. */
  readonly #lengths = new Map<string, Set<number>>()
  /** Each span is listed under every line that it touches. */
  readonly #spans = new Map<SourceFile, Map<number, Set<Span>>>()

  addText(secret: string): void {
    if (secret === '' || this.#whole.has(secret)) return
    this.#whole.add(secret)
    this.revision++
    // In source, a secret can be escaped, or spread over the lines of a heredoc.
    for (const form of [secret, JSON.stringify(secret).slice(1, -1), ...secret.split('\n').map((line) => line.trim())]) {
      if (form.length < SHORTEST_SOUGHT) continue
      this.#sought.add(form)
      cached(this.#lengths, form.slice(0, SHORTEST_SOUGHT), () => new Set<number>()).add(form.length)
    }
  }

  /** In clear text, so they must not leave the analysis. */
  texts(): string[] {
    return [...this.#whole]
  }

  addSpan(span: Span): void {
    this.revision++
    const byLine = cached(this.#spans, span.file, () => new Map<number, Set<Span>>())
    for (const line of linesOf(span)) cached(byLine, line, () => new Set<Span>()).add(span)
  }

  hides(span: Span): boolean {
    return this.#spansNear(span).some((hidden) => encloses(hidden, span))
  }

  /** Whether a value is a secret or holds one. */
  taints(text: string): boolean {
    return this.#whole.has(text) || this.#find(text).length > 0
  }

  mask(text: string): string {
    return blankOut(text, this.#find(text))
  }

  /** A stretch of source with its secrets masked and its lines kept. */
  maskSpan(span: Span): string {
    const text = textOf(span)
    const hidden = this.#spansNear(span)
      .filter(({ start, end }) => start < span.end && end > span.start)
      .map(({ start, end }): Stretch => [Math.max(0, start - span.start), end - span.start])
    for (const { 0: quoted, index } of this.#whole.size > 0 ? text.matchAll(/"[^"\n]{1,3}"/g) : []) {
      if (this.#whole.has(quoted.slice(1, -1))) hidden.push([index, index + quoted.length])
    }
    return blankOut(text, [...hidden, ...this.#find(text)])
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

  #spansNear(span: Span): Span[] {
    const byLine = this.#spans.get(span.file)
    return byLine ? [...new Set(linesOf(span).flatMap((line) => [...(byLine.get(line) ?? [])]))] : []
  }

  #find(text: string): Stretch[] {
    const found: Stretch[] = []
    for (let at = 0; this.#sought.size > 0 && at + SHORTEST_SOUGHT <= text.length; at++) {
      for (const length of this.#lengths.get(text.slice(at, at + SHORTEST_SOUGHT)) ?? [])
        if (at + length <= text.length && this.#sought.has(text.slice(at, at + length))) found.push([at, at + length])
    }
    return found
  }
}

function linesOf({ file, start, end }: Span): number[] {
  const first = file.lineAt(start)
  return Array.from({ length: file.lineAt(end) - first + 1 }, (_, index) => first + index)
}

type Stretch = [start: number, end: number]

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
