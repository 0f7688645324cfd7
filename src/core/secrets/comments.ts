import type { SourceFile } from '../hcl/source'
import type { Stretch } from './in-data'

const IN_CODE = /#.*|\/\/.*|\/\*[^]*?(?:\*\/|$)|<<-?([\p{L}_][\p{L}\p{N}_-]*)\r?\n|["{}]/gu
const IN_QUOTES = /\\.|\$\$\{|%%\{|[$%]\{|["\n]/g

/** The text of each comment in native syntax, without its delimiters. */
function hclComments(text: string): Stretch[] {
  const found: Stretch[] = []
  const open: ('quote' | 'brace')[] = []
  for (let at = 0; ;) {
    const isQuoted = open.at(-1) === 'quote'
    const pattern = isQuoted ? IN_QUOTES : IN_CODE
    pattern.lastIndex = at
    const match = pattern.exec(text)
    if (!match) return found
    const [token, heredoc] = match
    at = pattern.lastIndex
    if (isQuoted) {
      if (token === '"' || token === '\n') open.pop()
      else if (token === '${' || token === '%{') open.push('brace')
    } else if (heredoc) {
      const end = new RegExp(`^[ \\t]*${heredoc}[ \\t]*$`, 'gm')
      end.lastIndex = at
      if (end.test(text)) at = end.lastIndex
    } else if (token === '}') open.pop()
    else if (token === '"' || token === '{') open.push(token === '"' ? 'quote' : 'brace')
    else found.push([match.index + (/^(#+|\/[/*])[ \t]*/.exec(token)?.[0].length ?? 0), at - (/^\/\*[^]*\*\/$/.test(token) ? 2 : 0)])
  }
}

function commentsIn({ name, text }: SourceFile): Stretch[] {
  if (/\.ya?ml$/.test(name))
    return Array.from(text.matchAll(/(?<=(?:^|\s)#[ \t]*)\S.*/g), ({ 0: comment, index }) => [index, index + comment.length])
  if (name.endsWith('.json'))
    return Array.from(text.matchAll(/(?<="\/\/"\s*:\s*")(?:\\.|[^"\\])*/g), ({ 0: comment, index }) => [index, index + comment.length])
  return hclComments(text)
}

/**
 * The comments that may hold a secret: those on or next to a line that has one, and code that is commented out. In a file of values, that is
 * every comment with a line to itself.
 */
export function doubtfulComments(file: SourceFile, holdsValues: boolean, isMasked: (line: number) => boolean): Stretch[] {
  const runs: { comments: Stretch[]; first: number; last: number; standsAlone: boolean }[] = []
  for (const [start, end] of commentsIn(file)) {
    const [first, last] = [file.lineAt(start), file.lineAt(end)]
    const standsAlone = /^\s*(#+|\/[/*]|"\/\/"\s*:\s*")\s*$/.test(file.text.slice(file.line(first).start, start))
    const run = runs.at(-1)
    if (standsAlone && run?.standsAlone && run.last === first - 1) {
      run.comments.push([start, end])
      run.last = last
    } else runs.push({ comments: [[start, end]], first, last, standsAlone })
  }
  return runs.flatMap(({ comments, first, last, standsAlone }) => {
    const isCode = (): boolean => comments.some(([start, end]) => /^[\s*]*"?[\w-]+"?\s*=\s*\S/m.test(file.text.slice(start, end)))
    const isDoubtful =
      isMasked(first) ||
      isMasked(last) ||
      ((standsAlone || last > first) && (holdsValues || isMasked(first - 1) || isMasked(last + 1) || isCode()))
    return isDoubtful ? comments.filter(([start, end]) => end > start) : []
  })
}
