import { characterEnds } from '../base/characters'
import { groupBy } from '../base/collections'
import { applyEdits, replace, type TextEdit } from '../fix/edits'
import { childrenOf, type Body, type Expression } from '../hcl/ast'
import { parse, type ParsedFile } from '../hcl/parse'
import { textOf, type SourceFile, type Span } from '../hcl/source'

/** The spaces before an `=` or a comment that `fmt` lines up with its neighbours'. After a heredoc, the next neighbour is further down. */
interface Gap extends Span {
  line: number
  lastLine: number
}

function gapsIn({ file, body }: ParsedFile): { signs: Gap[]; comments: Gap[] } {
  const signs: Gap[] = []
  const codeEnds = new Map<number, number>()
  const noteEnd = (end: number): unknown => codeEnds.set(file.lineAt(end), Math.max(end, codeEnds.get(file.lineAt(end)) ?? 0))
  const isHeredoc = ({ start }: Span): boolean => file.text.startsWith('<<', start)

  function assignment(key: Span, value: Expression): void {
    const [line, lastLine] = [file.lineAt(key.start), file.lineAt(value.end - 1)]
    const spaces = /^ +(?==)/.exec(file.text.slice(key.end, value.start))?.[0]
    const opensLine = file.text.slice(file.line(line).start, key.start).trim() === ''
    if (spaces && opensLine && (line === lastLine || isHeredoc(value)))
      signs.push({ file, start: key.end, end: key.end + spaces.length, line, lastLine })
    noteEnd(key.end)
  }

  function walk(expression: Expression): void {
    if (isHeredoc(expression)) return
    noteEnd(expression.end)
    if (expression.kind === 'object') for (const { key, value } of expression.items) assignment(key, value)
    if (expression.kind !== 'template') childrenOf(expression).forEach(walk)
  }

  function walkBody({ attributes, blocks }: Body): void {
    for (const { nameSpan, expression } of attributes) {
      assignment(nameSpan, expression)
      walk(expression)
    }
    for (const block of blocks) {
      noteEnd(block.header.end)
      noteEnd(block.end)
      walkBody(block.body)
    }
  }

  walkBody(body)
  const comments = [...codeEnds].flatMap(([line, end]) => {
    const [, code = '', spaces] = /^([^"#/]*?)( +)(?:#|\/\/)/.exec(file.text.slice(end, file.line(line).end)) ?? []
    return spaces ? { file, start: end + code.length, end: end + code.length + spaces.length, line, lastLine: line } : []
  })
  return { signs, comments }
}

function runsOf(gaps: Gap[]): Gap[][] {
  const runs: Gap[][] = []
  for (const gap of gaps.toSorted((a, b) => a.line - b.line)) {
    if (runs.at(-1)?.at(-1)?.lastLine === gap.line - 1) runs.at(-1)?.push(gap)
    else runs.push([gap])
  }
  return runs
}

const widthOf = (text: string): number => characterEnds(text).length

function realign(file: SourceFile, gaps: Gap[], edits: TextEdit[]): TextEdit[] {
  const editsByLine = groupBy(edits, ({ span }) => file.lineAt(span.start))
  const columnOf = (line: number, offset: number): number => widthOf(file.text.slice(file.line(line).start, offset))
  const growthOf = ({ line, start }: Gap): number =>
    (editsByLine.get(line) ?? []).reduce((sum, { span, text }) => sum + (span.end <= start ? widthOf(text) - widthOf(textOf(span)) : 0), 0)
  return runsOf(gaps).flatMap((run) => {
    if (run.every((gap) => growthOf(gap) === 0)) return []
    const wasAligned =
      new Set(run.map(({ line, end }) => columnOf(line, end))).size === 1 && run.some(({ start, end }) => end - start === 1)
    const leadOf = (gap: Gap): number => columnOf(gap.line, gap.start) + growthOf(gap)
    const column = Math.max(...run.map(leadOf)) + 1
    return wasAligned ? run.map((gap) => replace(gap, ' '.repeat(column - leadOf(gap)))) : []
  })
}

/** Adds to edits that each stay within a line of `parsed` those that keep its `=` signs and comments lined up, where they were. */
export function keepingAlignment(parsed: ParsedFile, edits: TextEdit[]): TextEdit[] {
  if (parsed.file.name.endsWith('.json')) return edits
  const { signs, comments } = gapsIn(parsed)
  const withSigns = [...edits, ...realign(parsed.file, signs, edits)]
  return [...withSigns, ...realign(parsed.file, comments, withSigns)]
}

/** For edits of any shape, once they are made: lines up the runs of `text` that have a line which `before` did not. */
export function aligned(path: string, text: string, before: string): string {
  const old = new Set(before.split(/\r?\n/))
  const isNew = ({ file, line }: Gap): boolean => !old.has(textOf(file.line(line)))
  const leadOf = ({ file, line, start }: Gap): number => widthOf(file.text.slice(file.line(line).start, start))
  const pad = (run: Gap[]): TextEdit[] => {
    const column = Math.max(...run.map(leadOf)) + 1
    return run.some(isNew) ? run.map((gap) => replace(gap, ' '.repeat(column - leadOf(gap)))) : []
  }
  const lineUp = (current: string, kind: 'signs' | 'comments'): string =>
    applyEdits(runsOf(gapsIn(parse(path, current))[kind]).flatMap(pad))[0]?.after ?? current
  return lineUp(lineUp(text, 'signs'), 'comments')
}
