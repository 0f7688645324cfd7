import type { Json } from '../../base/json'
import { arrayOf, charactersOf, integerOf, refuse, textOf } from './arguments'
import type { PlainFunction } from './types'

/** For a function that takes exactly the strings that `compute` names. */
export function onText(compute: (...texts: string[]) => Json | undefined): PlainFunction {
  return (...args) => (args.length === compute.length ? compute(...args.map(textOf)) : refuse())
}

/** Go maps one code point to one, where JavaScript turns ß into SS. Of those that JavaScript lengthens, Go changes only İ and some Greek. */
function recased(text: string, recase: (letter: string) => string): string | undefined {
  const letters = Array.from(text, (letter) => {
    const [first, second] = recase(letter)
    return second === undefined || letter === 'İ' ? first : /[\u1f80-\u1ffc]/.test(letter) ? undefined : letter
  })
  return letters.includes(undefined) ? undefined : letters.join('')
}

const upper = (text: string): string | undefined => recased(text, (letter) => letter.toUpperCase())

/** Beyond ASCII, only a space ends a word. Digraphs and Georgian have a title case that is not their upper case. */
function title(text: string): string | undefined {
  if (/[\u01c4-\u01cc\u01f1-\u01f3\u10d0-\u10ff\u1f80-\u1ffc]/.test(text)) return undefined
  return text.replace(/(?<=^|[^\w\P{ASCII}]|\p{White_Space})\P{White_Space}/gu, (letter) => upper(letter) ?? letter)
}

function trim(text: string, cutset: string): string {
  const [letters, cut] = [Array.from(text), new Set(cutset)]
  const stays = (letter: string): boolean => !cut.has(letter)
  return letters.slice(Math.max(0, letters.findIndex(stays)), letters.findLastIndex(stays) + 1).join('')
}

function substr(text: Json, offset: Json, length: Json): string {
  const [rest, count] = [charactersOf(textOf(text)).slice(integerOf(offset)), integerOf(length)]
  // Terraform stops early for a length of zero only when it counts from the start.
  return (count < 0 || (count === 0 && integerOf(offset) < 0) ? rest : rest.slice(0, count)).join('')
}

export const STRING_FUNCTIONS: Record<string, PlainFunction> = {
  upper: onText(upper),
  lower: onText((text) => recased(text, (letter) => letter.toLowerCase())),
  title: onText(title),
  join: (separator, first, ...rest) => [first, ...rest].flatMap(arrayOf).map(textOf).join(textOf(separator)),
  split: onText((separator, text) => (separator ? text.split(separator) : Array.from(text))),
  trim: onText(trim),
  trimspace: onText((text) => trim(text, text.match(/\p{White_Space}/gu)?.join('') ?? '')),
  trimprefix: onText((text, prefix) => (text.startsWith(prefix) ? text.slice(prefix.length) : text)),
  trimsuffix: onText((text, suffix) => (text.endsWith(suffix) ? text.slice(0, text.length - suffix.length) : text)),
  chomp: onText((text) => text.replace(/(?<![\r\n])[\r\n]+$/, '')),
  startswith: onText((text, prefix) => text.startsWith(prefix)),
  endswith: onText((text, suffix) => text.endsWith(suffix)),
  strcontains: onText((text, part) => text.includes(part)),
  strrev: onText((text) => charactersOf(text).reverse().join('')),
  indent: (spaces, text) => textOf(text).replaceAll('\n', `\n${' '.repeat(integerOf(spaces))}`),
  substr,
}
