import type { Json } from '../../base/json'
import { refuse } from './arguments'
import { onText } from './strings'
import type { PlainFunction } from './types'

const SPACE = '\\t\\n\\f\\r '
const CLASSES: Record<string, string> = {
  '[:alpha:]': 'a-zA-Z',
  '[:alnum:]': 'a-zA-Z0-9',
  '[:digit:]': '0-9',
  '[:lower:]': 'a-z',
  '[:upper:]': 'A-Z',
  '[:xdigit:]': '0-9a-fA-F',
  '\\s': SPACE,
}
const ATOMS: Record<string, string> = { '.': '[^\\n]', '\\s': `[${SPACE}]`, '\\S': `[^${SPACE}]`, '\\A': '^', '\\z': '$', '(?P<': '(?<' }
const TOKEN = /\[\^?(?:\[:\w+:\]|\\.|[^\]\\])+\]|\\.|\(\?(?:P<|<(?![=!])|:)?|\{\d+(?:,\d*)?\}|./gsu

function translateEscape(escape: string): string | undefined {
  if (/^\\[dDwWbBnrtfv]$/.test(escape)) return escape
  return /^\\[ -/:-@[-`{-~]$/.test(escape) ? `\\x${escape.charCodeAt(1).toString(16)}` : undefined
}

function translate(token: string): string | undefined {
  if (token in ATOMS) return ATOMS[token]
  if (token.startsWith('\\')) return translateEscape(token)
  if (token === '(?' || token === '[' || /^\{.*\d{4}/.test(token) || token === '[^]') return undefined
  if (!token.startsWith('[')) return token
  const parts = token.match(/\[:\^?\w+:\]|\\.|./gsu) ?? []
  const translated = parts.map(
    (part) => CLASSES[part] ?? (/^(\\[^bB]|\[:)/.test(part) ? translateEscape(part) : part.startsWith('\\') ? undefined : part),
  )
  return translated.includes(undefined) ? undefined : translated.join('')
}

/** The JavaScript pattern that means what an RE2 pattern does, if there surely is one. */
function compile(pattern: string): RegExp | undefined {
  const ignoresCase = pattern.startsWith('(?i)')
  const tokens = pattern.slice(ignoresCase ? 4 : 0).match(TOKEN) ?? []
  const translated = tokens.map(translate)
  if (translated.includes(undefined) || repeatsAmbiguously(tokens)) return undefined
  try {
    return new RegExp(translated.join(''), ignoresCase ? 'dgiu' : 'dgu')
  } catch {
    return undefined
  }
}

/** RE2 never backtracks, so a repeated group that holds a choice could hang here alone. The engines also capture differently in one. */
function repeatsAmbiguously(tokens: string[]): boolean {
  const holdsChoice: boolean[] = []
  for (const [index, token] of tokens.entries()) {
    if (token.startsWith('(')) holdsChoice.push(false)
    else if (token === ')') {
      if (holdsChoice.pop() && /^[*+{]/.test(tokens[index + 1] ?? '')) return true
    } else if (/^([*+?|]|\{.*,.*)$/.test(token)) holdsChoice.fill(true)
  }
  return tokens.filter((token) => token === '*' || token === '+').length > 8
}

/** Go skips an empty match that touches the match before it. */
export function matchesOf(pattern: string, text: string): RegExpExecArray[] | undefined {
  const compiled = compile(pattern)
  const all = compiled && [...text.matchAll(compiled)]
  return all?.filter((match, index) => {
    const previous = all[index - 1]
    return match[0] !== '' || !previous || previous.index + previous[0].length < match.index
  })
}

function captured(match: RegExpExecArray): Json {
  if (!match.groups) return match.length === 1 ? match[0] : match.slice(1).map((group) => group ?? null)
  const named = Object.entries(match.groups)
  return named.length === match.length - 1 ? Object.fromEntries(named.map(([name, group]) => [name, group ?? null])) : refuse()
}

function replace(text: string, search: string, replacement: string): string | undefined {
  if (search === '') return ['', ...Array.from(text), ''].join(replacement)
  if (!/^\/.*\/$/s.test(search)) return text.split(search).join(replacement)
  const matches = matchesOf(search.slice(1, -1), text)
  if (!matches) return undefined
  let result = ''
  let end = 0
  for (const match of matches) {
    const expand = (_: string, braced?: string, bare?: string): string => {
      const name = braced ?? bare
      return name === undefined ? '$' : ((/^(0|[1-9]\d*)$/.test(name) ? match[Number(name)] : match.groups?.[name]) ?? '')
    }
    result += text.slice(end, match.index) + replacement.replace(/\$(?:\$|\{([\p{L}\p{Nd}_]+)\}|([\p{L}\p{Nd}_]+))/gu, expand)
    end = match.index + match[0].length
  }
  return result + text.slice(end)
}

export const PATTERN_FUNCTIONS: Record<string, PlainFunction> = {
  replace: onText(replace),
  regexall: onText((pattern, text) => matchesOf(pattern, text)?.map(captured)),
  regex: onText((pattern, text) => {
    const matches = matchesOf(pattern, text)
    return matches && captured(matches[0] ?? refuse())
  }),
}
