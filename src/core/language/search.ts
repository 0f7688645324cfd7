import { RE2JS, RE2JSException } from 're2js'
import { UserError } from '../base/errors'
import { rangeOf, textOf, type SourceFile, type Span } from '../hcl/source'
import type { TextMatch, TextSearch } from '../results/search'

const LEAD = 14
const MAX_PART = 120

/** The stretches of one line that match, none of them empty. */
export type Finder = (line: string) => Iterable<[start: number, end: number]>

/** Its time is linear in the text, whatever the pattern. */
export function finderOf({ text, matchCase, isPattern }: TextSearch): Finder {
  if (!isPattern) {
    const literal = new RegExp(text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'), matchCase ? 'gu' : 'giu')
    return function* (line) {
      for (const { 0: found, index } of line.matchAll(literal)) yield [index, index + found.length]
    }
  }
  try {
    const pattern = RE2JS.compile(text, matchCase ? 0 : RE2JS.CASE_INSENSITIVE)
    return function* (line) {
      if (!pattern.test(line)) return
      for (const matcher = pattern.matcher(line); matcher.find();)
        if (matcher.end() > matcher.start()) yield [matcher.start(), matcher.end()]
    }
  } catch (error) {
    if (!(error instanceof RE2JSException)) throw error
    throw new UserError(
      `The pattern is not valid: ${error.message.replace('error parsing regexp: ', '').replace('(?i)', '')}`,
      'It is read as by Terraform’s regex function, which has no lookaround or backreferences.',
    )
  }
}

export function spansFound(file: SourceFile, find: Finder, limit: number): Span[] {
  const spans: Span[] = []
  for (let number = 1; number <= file.lineStarts.length; number++) {
    const line = file.line(number)
    for (const [start, end] of find(textOf(line))) {
      if (spans.push({ file, start: line.start + start, end: line.start + end }) >= limit) return spans
    }
  }
  return spans
}

/** `shown` is the span's line as it may be quoted, if at all. */
export function matchOf(span: Span, shown: string | undefined, find: Finder): TextMatch {
  const range = rangeOf(span)
  if (shown === undefined) return { range }
  const line = span.file.line(range.start.line)
  const [start, end] = [span.start - line.start, span.end - line.start]
  const isIntact = shown.startsWith(textOf(line).slice(0, end))
  const [[from, to] = [0, 0]] = isIntact ? [[start, end]] : find(shown)
  const lead = shown.slice(0, from).trimStart().replace(/\s+/g, ' ')
  return {
    range,
    preview: {
      before: lead.length > LEAD ? `…${lead.slice(-LEAD)}` : lead,
      match: shown.slice(from, Math.min(to, from + MAX_PART)),
      after: (to === 0 ? shown.trimStart() : shown.slice(to)).slice(0, MAX_PART).replace(/\s+/g, ' ').trimEnd(),
    },
  }
}
