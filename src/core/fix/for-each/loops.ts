import type { ListKeying } from './keying'

/** A name for a loop's variable that hides none in `texts`. */
export function freshName(wanted: string, ...texts: (string | undefined)[]): string {
  const isUsed = texts.some((text) => text !== undefined && new RegExp(`(?<![\\w.-])${wanted}(?![\\w-])`).test(text))
  return isUsed ? freshName(`${wanted}_`, ...texts) : wanted
}

/** The inside of a `for` expression over the elements that make instances. */
export function loopOver({ list, condition, isMixed }: ListKeying, names: string, result: string): string {
  if (condition === undefined) return `for ${names} in ${list} : ${result}`
  // A conditional is preferred, as it leaves alone a list that is null or fails while the condition is false.
  return isMixed ? `for ${names} in ${list} : ${result} if ${condition}` : `for ${names} in (${condition} ? ${list} : []) : ${result}`
}

export function elementName({ step, condition }: ListKeying, ...texts: string[]): string {
  return freshName(step ? 'item' : 'key', condition, ...texts)
}
