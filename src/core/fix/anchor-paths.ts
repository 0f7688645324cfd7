import { visit, visitAttributes, type Expression } from '../hcl/ast'
import { parse, parseTemplateFile } from '../hcl/parse'
import { SourceFile, textOf } from '../hcl/source'

const JSON_STRING = /"(?:[^"\\]|\\.)*"/g
/** Each matches the start of a path that is not absolute. Terraform's regular expressions cannot look ahead. */
const RELATIVE = { posix: '/^([^/]|$)/', windows: String.raw`/^([^/\\A-Za-z]|[A-Za-z][^:]|[A-Za-z]?$)/` }

function quoted(text: string): string {
  return JSON.stringify(text).replaceAll('$', '\\u0024').replaceAll('%', '\\u0025')
}

function anchorCalls(text: string, expressions: Expression[], dir: string): string {
  const prefix = `${dir.replaceAll('$', () => '$$')}/$1`
  const closing = `, ${quoted(dir.startsWith('/') ? RELATIVE.posix : RELATIVE.windows)}, ${quoted(prefix)})`
  const insertions: { at: number; added: string }[] = []
  for (const expression of expressions) {
    visit(expression, (node) => {
      if (node.kind !== 'call' || node.name !== 'abspath') return
      const [argument] = node.args
      if (!argument) return
      const [before, after] = node.expandsLast ? ['[replace(one(', `)${closing}]`] : ['replace(', closing]
      // A heredoc's closing marker must have its line to itself.
      const lineEnd = textOf(argument).startsWith('<<') ? '\n' : ''
      insertions.push({ at: argument.start, added: before }, { at: argument.end, added: lineEnd + after })
    })
  }
  return insertions.toSorted((a, b) => b.at - a.at).reduce((edited, { at, added }) => edited.slice(0, at) + added + edited.slice(at), text)
}

/** Rewrites a configuration file so that `abspath` resolves against `dir` wherever the file is planned. */
export function anchorPaths(filename: string, text: string, dir: string): string {
  if (!text.includes('abspath')) return text
  if (filename.endsWith('.json')) {
    return text.replaceAll(JSON_STRING, (literal) => {
      if (!literal.includes('abspath')) return literal
      const template = JSON.parse(literal) as string
      const expression = parseTemplateFile(new SourceFile(filename, template))
      return expression ? JSON.stringify(anchorCalls(template, [expression], dir)) : literal
    })
  }
  const expressions: Expression[] = []
  visitAttributes(parse(filename, text).body, ({ expression }) => expressions.push(expression))
  return anchorCalls(text, expressions, dir)
}
