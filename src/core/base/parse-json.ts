import type { Json } from './json'
import { parseNumber } from './numbers'

/** A double keeps the digits of any shorter numeral. */
const LONG = 16
const STRING_OR_NUMERAL = /"[^"\\]*(?:\\.[^"\\]*)*"?|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?/g
/** Larger than any short numeral without an exponent, so its multiples can stand in for the others. */
const STAND_IN = 1e100

const [BEFORE_NUMERAL, AFTER_NUMERAL] = [':,[- \t\r\n', ',]}eE \t\r\n']

const isDigitOrPoint = (code: number): boolean => (code >= 48 && code <= 57) || code === 46

/** Looks only at every sixteenth character, as a long numeral covers one. Digits in a string cause a false alarm at worst. */
function mayHoldWideNumber(text: string): boolean {
  for (let at = LONG - 1; at < text.length; at += LONG) {
    if (!isDigitOrPoint(text.charCodeAt(at))) continue
    let start = at
    while (isDigitOrPoint(text.charCodeAt(start - 1))) start--
    while (isDigitOrPoint(text.charCodeAt(at))) at++
    if (at - start < LONG || !BEFORE_NUMERAL.includes(text.charAt(start - 1)) || !AFTER_NUMERAL.includes(text.charAt(at))) continue
    if (typeof parseNumber(text.slice(start, at)) === 'function') return true
  }
  return false
}

/**
 * `JSON.parse` that keeps every digit of the numbers that Terraform writes, which have no exponent.
 * A reviver cannot do that, as Node 20 does not show it the numeral.
 */
export function parseJson(text: string): Json {
  const json = JSON.parse(text) as Json
  if (!mayHoldWideNumber(text)) return json
  const numerals: string[] = []
  const marked = text.replace(STRING_OR_NUMERAL, (token) =>
    token.startsWith('"') || (token.length < LONG && !/e/i.test(token)) ? token : String(numerals.push(token) * STAND_IN),
  )
  const root = [JSON.parse(marked) as Json]
  const pending: object[] = [root]
  for (const parent of pending as Record<string, Json>[]) {
    for (const key of Object.keys(parent)) {
      const child = parent[key]
      if (typeof child === 'object' && child !== null) pending.push(child)
      else if (typeof child === 'number' && child >= STAND_IN)
        parent[key] = parseNumber(numerals[Math.round(child / STAND_IN) - 1] ?? '') ?? null
    }
  }
  return root[0] ?? null
}
