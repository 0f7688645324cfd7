import { RE2JS } from 're2js'
import type { Json } from '../../base/json'
import { rememberingTexts } from '../../base/recent'
import { refuse } from './arguments'
import { onText } from './strings'
import type { PlainFunction } from './types'

/** One part of a pattern in one match. A part that took no text has none. */
export interface Group {
  name: string | undefined
  text: string | null
  start: number
  end: number
}

/** The whole match, and then each group. */
export type Match = [Group, ...Group[]]

const compile = rememberingTexts((pattern) => RE2JS.compile(pattern))

/** Throws for a pattern that Go refuses. The library ports Go's engine, which never backtracks. */
export function matchesOf(pattern: string, text: string, limit = Infinity): Match[] {
  const compiled = compile(pattern)
  const names = new Map(Object.entries(compiled.namedGroups()).map(([name, index]) => [index, name]))
  const matcher = compiled.matcher(text)
  const group = (index: number): Group => ({
    name: names.get(index),
    text: matcher.group(index),
    start: matcher.start(index),
    end: matcher.end(index),
  })
  const matches: Match[] = []
  for (let from = 0; from <= text.length && matches.length < limit && matcher.find(from);) {
    const whole = group(0)
    // Go skips an empty match that touches the match before it.
    if (whole.text || whole.start !== matches.at(-1)?.[0].end)
      matches.push([whole, ...Array.from({ length: compiled.groupCount() }, (_, index) => group(index + 1))])
    from = whole.end + (whole.text ? 0 : (text.codePointAt(whole.end) ?? 0) > 0xffff ? 2 : 1)
  }
  return matches
}

/** Groups are either all named or all unnamed, whether or not anything matches. */
function captures(pattern: string, text: string, limit?: number): Json[] {
  const compiled = compile(pattern)
  const named = Object.keys(compiled.namedGroups()).length
  if (named > 0 && named < compiled.groupCount()) refuse()
  return matchesOf(pattern, text, limit).map(([whole, ...groups]) => {
    if (named > 0) return Object.fromEntries(groups.map((group) => [group.name ?? '', group.text]))
    return groups.length > 0 ? groups.map((group) => group.text) : whole.text
  })
}

function replace(text: string, search: string, replacement: string): string {
  if (search === '') return ['', ...Array.from(text), ''].join(replacement)
  if (!/^\/.*\/$/s.test(search)) return text.split(search).join(replacement)
  let result = ''
  let end = 0
  for (const match of matchesOf(search.slice(1, -1), text)) {
    const expand = (_: string, braced?: string, bare?: string): string => {
      const name = braced ?? bare
      if (name === undefined) return '$'
      return (/^(0|[1-9]\d*)$/.test(name) ? match[Number(name)] : match.find((group) => group.name === name))?.text ?? ''
    }
    result += text.slice(end, match[0].start) + replacement.replace(/\$(?:\$|\{([\p{L}\p{Nd}_]+)\}|([\p{L}\p{Nd}_]+))/gu, expand)
    end = match[0].end
  }
  return result + text.slice(end)
}

/** Go lets two groups share a name, and the library does not. */
const repeatsName = (pattern: string): boolean => /\(\?P?<(\w+)>.*\(\?P?<\1>/s.test(pattern)

export const PATTERN_FUNCTIONS: Record<string, PlainFunction> = {
  replace: onText((text, search, replacement) => (repeatsName(search) ? undefined : replace(text, search, replacement))),
  regexall: onText((pattern, text) => (repeatsName(pattern) ? undefined : captures(pattern, text))),
  regex: onText((pattern, text) => (repeatsName(pattern) ? undefined : (captures(pattern, text, 1)[0] ?? refuse()))),
}
