import type { Expression, ExpressionOf } from '../hcl/ast'
import { spanning, textOf, type Span } from '../hcl/source'
import { align } from './align'
import { formOf } from './forms'
import { listEdits, replaced, within, type Pair, type SyntaxEdit } from './pair'

type Template = ExpressionOf<'template'>

export const isHeredoc = (node: Expression): boolean => textOf(node).startsWith('<<')

/** One edit for all that differs in two texts of many lines, without the lines that they begin and end with alike. */
export function changedLines(pair: Pair<Expression>): SyntaxEdit {
  const [olds = [], nows = []] = [pair.old, pair.now].map((node) => textOf(node).split('\n'))
  const most = Math.min(olds.length, nows.length) - 1
  let [head, tail] = [0, 0]
  while (head < most && olds[head] === nows[head]) head++
  while (head + tail < most && olds.at(-1 - tail) === nows.at(-1 - tail)) tail++
  const trimmed = ({ file, start, end }: Span, lines: string[]): Span => ({
    file,
    start: start + lines.slice(0, head).join('').length + head,
    end: end - lines.slice(lines.length - tail).join('').length - tail,
  })
  return { ...replaced(pair), span: trimmed(pair.now, nows), oldSpan: trimmed(pair.old, olds) }
}

function linesOf(template: Template): Template[] {
  const lines: Expression[][] = [[]]
  for (const part of template.parts) {
    lines.at(-1)?.push(part)
    if (part.kind === 'literal' ? String(part.value).endsWith('\n') : textOf(part).includes('\n')) lines.push([])
  }
  return lines.flatMap((parts) => {
    const [first, last] = [parts[0], parts.at(-1)]
    if (!first || !last) return []
    const { file, start, end } = spanning(first, last)
    return { kind: 'template', file, start: file.line(file.lineAt(start)).start, end: file.text[end - 1] === '\n' ? end - 1 : end, parts }
  })
}

/** A template of many lines is edited line by line, unless a directive comes or goes, which regroups its lines. */
export function templateEdits(pair: Pair<Template>, inLine: (line: Pair<Template>) => SyntaxEdit[]): SyntaxEdit[] {
  const directives = ({ parts }: Template): string => parts.flatMap((part) => (textOf(part).startsWith('%{') ? part.kind : [])).join()
  if (directives(pair.old) !== directives(pair.now)) return [changedLines(pair)]
  const lines = within(pair, linesOf, (template, given) => ({ ...template, parts: given.flatMap(({ parts }) => parts) }))
  const pairings = align(
    lines.old.map((line) => pair.follow(formOf(line))),
    lines.now.map(formOf),
  )
  return listEdits(lines, pairings, { keyOf: () => pair.key, descend: inLine, holder: pair.now, isOrdered: false })
}

type Line = Span & { text: string }

/** A heredoc with nothing computed in it is one literal, but is edited line by line. */
export function heredocEdits(pair: Pair<ExpressionOf<'literal'>>): SyntaxEdit[] | undefined {
  if (![pair.old, pair.now].every(isHeredoc)) return undefined
  const lines = within(
    pair,
    ({ file, start, value }) =>
      (String(value).match(/[^\n]*\n/g) ?? []).map((text, index): Line => ({ ...file.line(file.lineAt(start) + 1 + index), text })),
    (literal, given) => ({ ...literal, value: given.map(({ text }) => text).join('') }),
  )
  const [olds = [], nows = []] = [lines.old, lines.now].map((side) => side.map(({ text }) => text))
  const pairings = align(olds, nows)
  // Such as new line ends, which are one edit.
  if (pairings.length > 1 && pairings.length === nows.length) return undefined
  return listEdits(lines, pairings, { keyOf: () => pair.key, descend: (line) => [replaced(line)], holder: pair.now, isOrdered: false })
}
