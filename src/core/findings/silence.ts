import type { Configuration } from '../config/types'
import { textOf } from '../hcl/source'
import type { Finding } from '../results/finding'

const COMMENT = /(?:#|\/\/|\/\*)\s*whyform:ignore(-file)?[ \t]+([\w-]+(?:[ \t]*,[ \t]*[\w-]+)*)/g

function names(text: string, rule: string, wholeFile: boolean): boolean {
  return [...text.matchAll(COMMENT)].some(([, file, rules = '']) => Boolean(file) === wholeFile && rules.split(/\s*,\s*/).includes(rule))
}

/** `# whyform:ignore RULE` on the finding's line or in the comments just above it, or `# whyform:ignore-file RULE` anywhere in its file. */
export function isSilenced({ rule, range }: Finding, { files }: Configuration): boolean {
  const file = range && files.get(range.filename)
  if (!range || !file?.text.includes('whyform:ignore')) return false
  let first = range.start.line
  while (first > 1 && /^\s*(#|\/\/|\/\*)/.test(textOf(file.line(first - 1)))) first--
  return names(file.text.slice(file.line(first).start, file.line(range.start.line).end), rule, false) || names(file.text, rule, true)
}
