import type { ListKeying } from './keying'

/** A name for a loop's variable that hides none in `texts`. */
export function freshName(wanted: string, ...texts: (string | undefined)[]): string {
  const isUsed = texts.some((text) => text !== undefined && new RegExp(`(?<![\\w.-])${wanted}(?![\\w-])`).test(text))
  return isUsed ? freshName(`${wanted}_`, ...texts) : wanted
}

/** `fmt` puts no space between a word and a parenthesis. */
const afterKeyword = (text: string): string => (text.startsWith('(') ? text : ` ${text}`)

/** The inside of a `for` expression over the elements that make instances. */
export function loopOver({ list, condition, isMixed }: ListKeying, names: string, result: string): string {
  // A conditional is preferred, as it leaves alone a list that is null or fails while the condition is false.
  const source = condition === undefined || isMixed ? list : `(${condition} ? ${list} : [])`
  const filter = condition !== undefined && isMixed ? ` if${afterKeyword(condition)}` : ''
  return `for ${names} in${afterKeyword(source)} : ${result}${filter}`
}

export function elementName({ step, condition }: ListKeying, ...texts: string[]): string {
  return freshName(step ? 'item' : 'key', condition, ...texts)
}
