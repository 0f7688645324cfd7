import { readFileSync } from 'node:fs'

/** Expressions are separated by `;;` or a line break, and `⏎` is a line break within one. */
export function table(name: string) {
  const text = readFileSync(new URL(`../fixtures/expressions/${name}`, import.meta.url), 'utf8').trim()
  return text.split(/ ;; |\r?\n/).map((expression) => expression.replaceAll('⏎', '\n'))
}
