import { visit, visitAttributes } from '../hcl/ast'
import { parse } from '../hcl/parse'
import { textOf, type SourceFile, type Span } from '../hcl/source'

/** The spaces before an `=` or a comment, on a line that may run on as a heredoc. */
interface Gap extends Span {
  lastLine: number
}

/** Arguments and object entries that begin a line. One that opens a bracket for later lines is in no column. */
function assignmentsIn(path: string, text: string): { name: Span; value: Span }[] {
  const { file, body } = parse(path, text)
  const found: { name: Span; value: Span }[] = []
  visitAttributes(body, ({ nameSpan, expression }) => {
    found.push({ name: nameSpan, value: expression })
    visit(expression, (node) => found.push(...(node.kind === 'object' ? node.items.map(({ key, value }) => ({ name: key, value })) : [])))
  })
  const isAligned = ({ name, value }: { name: Span; value: Span }): boolean =>
    text.slice(file.line(file.lineAt(name.start)).start, name.start).trim() === '' &&
    (file.lineAt(name.start) === file.lineAt(value.end) || textOf(value).startsWith('<<'))
  return found.filter(isAligned).toSorted((a, b) => a.name.start - b.name.start)
}

/** The spaces that a pattern's first group matches, when it matches right after `span`. */
function gapAfter({ file, end }: Span, pattern: RegExp, last: Span): Gap[] {
  const match = pattern.exec(file.text.slice(end, file.line(file.lineAt(end)).end))
  if (!match) return []
  return [{ file, start: end + match[0].length - (match[1]?.length ?? 0), end: end + match[0].length, lastLine: file.lineAt(last.end - 1) }]
}

/** Pads the gaps on adjoining lines to one column, where one of those lines is new. */
function padded(text: string, gaps: Gap[], isNew: (file: SourceFile, offset: number) => boolean): string {
  const columns: Gap[][] = []
  for (const gap of gaps) {
    const column = columns.at(-1)
    if (column?.at(-1)?.lastLine === gap.file.lineAt(gap.start) - 1) column.push(gap)
    else columns.push([gap])
  }
  const widthOf = ({ file, start }: Gap): number => file.positionAt(start).column
  let [result, from] = ['', 0]
  for (const column of columns.filter((each) => each.some(({ file, start }) => isNew(file, start)))) {
    const widest = Math.max(...column.map(widthOf))
    for (const gap of column) {
      result += text.slice(from, gap.start) + ' '.repeat(widest - widthOf(gap) + 1)
      from = gap.end
    }
  }
  return result + text.slice(from)
}

/** Lines up `=` and trailing comments as `terraform fmt` does, beside the lines that `before` did not have. */
export function aligned(path: string, text: string, before: string): string {
  const old = new Set(before.split(/\r?\n/))
  const isNew = (file: SourceFile, offset: number): boolean => !old.has(textOf(file.line(file.lineAt(offset))))
  const equals = assignmentsIn(path, text).flatMap(({ name, value }) => gapAfter(name, /^([ \t]*)(?==)/, value))
  const assigned = padded(text, equals, isNew)
  const comments = assignmentsIn(path, assigned).flatMap(({ value }) => gapAfter(value, /^,?([ \t]*)(?=#|\/\/)/, value))
  return padded(assigned, comments, isNew)
}
