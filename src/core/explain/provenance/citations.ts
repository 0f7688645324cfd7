import { groupBy, uniqueBy } from '../../base/collections'
import { childrenOf, type Body, type Expression } from '../../hcl/ast'
import { textOf, type Span } from '../../hcl/source'
import { MAX_STEP_RANGES } from '../../results/step'

/** A longer range shows a reader nothing in particular. */
const MAX_LINES = 7

const firstLine = ({ file, start }: Span): number => file.lineAt(start)
const lastLine = ({ file, start, end }: Span): number => file.lineAt(Math.max(start, end - 1))

/** From a span's start to the end of that line, or to its own end if that comes first. An empty span takes the rest of the line. */
export function headOf({ file, start, end }: Span): Span {
  const lineEnd = Math.max(start, file.line(file.lineAt(start)).end)
  return { file, start, end: end > start ? Math.min(end, lineEnd) : lineEnd }
}

/** What is written around some spans and acts on them. */
export interface Surroundings {
  /** Function names, operators and keys. */
  tokens: Span[]
  /** The functions and operators by name, innermost first. */
  operations: string[]
}

/** A trace holds no operator, function name or key that a value passes, so they are read from the expressions around what it does hold. */
export function surroundingsOf(syntax: Body | Expression | undefined, spans: Span[]): Surroundings {
  const found: Surroundings = { tokens: [], operations: [] }
  const sorted = spans.toSorted((a, b) => a.start - b.start)

  function holdsOne({ start, end }: Span): boolean {
    let low = 0
    for (let high = sorted.length; low < high;) {
      const middle = (low + high) >> 1
      if ((sorted[middle]?.start ?? 0) < start) low = middle + 1
      else high = middle
    }
    for (; (sorted[low]?.start ?? end) < end; low++) if ((sorted[low]?.end ?? 0) <= end) return true
    return false
  }

  function between({ file, end: start }: Span, { start: end }: Span, token: string): void {
    const code = textOf({ file, start, end }).replace(/\/\*[^]*?\*\/|(#|\/\/).*/g, (comment) => ' '.repeat(comment.length))
    const at = code.indexOf(token)
    if (at >= 0) found.tokens.push({ file, start: start + at, end: start + at + token.length })
  }

  function inExpression(node: Expression): void {
    if (!holdsOne(node)) return
    childrenOf(node).forEach(inExpression)
    if (node.kind === 'call') found.operations.push(`${node.name}()`)
    if (node.kind === 'binary' || node.kind === 'unary') found.operations.push(node.operator)
    if (node.kind === 'binary') between(node.left, node.right, node.operator)
    else if (node.kind === 'call' || node.kind === 'unary') found.tokens.push(headOf(node))
    else if (node.kind === 'for') found.tokens.push(headOf(node.collection))
    else if (node.kind === 'get' || node.kind === 'index') found.tokens.push(headOf({ ...node, start: node.end - 1 }))
    else if (node.kind === 'object') for (const { key, value } of node.items) if (holdsOne(value)) found.tokens.push(headOf(key))
  }

  function inBody({ attributes, blocks }: Body): void {
    for (const attribute of attributes.filter(holdsOne)) {
      inExpression(attribute.expression)
      found.tokens.push(attribute.nameSpan)
    }
    for (const block of blocks.filter(holdsOne)) inBody(block.body)
  }

  if (syntax && 'kind' in syntax) inExpression(syntax)
  else if (syntax) inBody(syntax)
  return found
}

/** A written list or object decides only which elements there are, so of each it takes just the line on which that begins. */
export function headsOf(span: Span): Span[] | undefined {
  const node = span as Span & Partial<Expression>
  if (node.kind === 'tuple') return [span, ...(node.items ?? [])].map(headOf)
  return node.kind === 'object' ? [span, ...(node.items ?? []).map(({ key }) => key)].map(headOf) : undefined
}

function cutUp(span: Span): Span[] {
  const { file } = span
  const pieces: Span[] = []
  for (let line = firstLine(span), last = lastLine(span); line <= last; line += MAX_LINES) {
    const start = Math.max(span.start, file.line(line).start)
    pieces.push({ file, start, end: Math.max(start, Math.min(span.end, file.line(Math.min(last, line + MAX_LINES - 1)).end)) })
  }
  return pieces
}

/** Joins spans on one line, or on neighbouring lines too, while the result stays short enough. */
function joined(spans: Span[], reach: number): Span[] {
  const result: Span[] = []
  for (const span of spans.toSorted((a, b) => a.start - b.start)) {
    const last = result.at(-1)
    if (last && firstLine(span) <= lastLine(last) + reach && lastLine(span) - firstLine(last) < MAX_LINES)
      result[result.length - 1] = { file: last.file, start: last.start, end: Math.max(last.end, span.end) }
    else result.push(span)
  }
  return result
}

/** Short ranges that cover every line of `spans` and of `extra`, in sets that each fit a step. `extra` comes last, where it adds a line. */
export function citationsOf(spans: Span[], extra: Span[] = []): Span[][] {
  const all = [...groupBy([...spans, ...extra], ({ file }) => file).keys()].flatMap((file) => {
    const own = joined(spans.filter((span) => span.file === file).flatMap(cutUp), 0)
    const lines = new Set(
      own.flatMap((span) => Array.from({ length: lastLine(span) - firstLine(span) + 1 }, (_, at) => firstLine(span) + at)),
    )
    const added = extra.filter((span) => span.file === file && !lines.has(firstLine(span)))
    const cited = [...own, ...uniqueBy(added, firstLine)]
    return cited.length > MAX_STEP_RANGES ? joined(cited, 1) : cited
  })
  return Array.from({ length: Math.ceil(all.length / MAX_STEP_RANGES) }, (_, at) =>
    all.slice(at * MAX_STEP_RANGES, (at + 1) * MAX_STEP_RANGES),
  )
}
