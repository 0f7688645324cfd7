import { uniqueBy } from '../base/collections'
import type { Range } from '../base/range'
import { rangeOf } from '../hcl/source'
import type { Completion, Completions } from '../results/completion'
import { bodyOffer } from './bodies'
import { expressionOffer } from './expressions'
import { labelOffer } from './labels'
import { candidateOf, ended, nameLength, type Candidate, type Offer } from './offer'
import { pathOffer } from './paths'
import { calleeOf, expressionOf, lastOperand, restOfLine, type Place } from './place'
import { keysIn } from './references'
import { isText } from './scan'

const MAX_ITEMS = 300
/** Each needs its type's schema to be parsed. The others leave the required arguments to completion in the body. */
const MAX_SCAFFOLDS = 20

/** For the string in `x["…"]` or `lookup(x, "…")`. */
function keyOffer(place: Place, typed: string): Offer | undefined {
  const { file, frames } = place
  const around = frames.at(-2)
  if (!around || around.tokens.length > 0 || place.kind === 'variables') return undefined
  const isLookup = around.commas === 1 && calleeOf(place, around) === 'lookup'
  const receiver = isLookup ? expressionOf(file, around.previous) : around.kind === '[' && lastOperand(file, frames.at(-3)?.tokens ?? [])
  if (!receiver) return undefined
  const candidates = keysIn(place, receiver).map((key) => candidateOf(key, 'value', {}))
  return { candidates, typed, after: nameLength(restOfLine(place)), isOpen: true }
}

function offerAt(place: Place): Offer | undefined {
  const { file, frame, offset, argument, inner, tokens, kind } = place
  const isHeader = argument === undefined && kind !== 'template'
  if (frame.kind === 'quote') {
    const written = file.text.slice(frame.start + 1, offset)
    if (isHeader) return inner.length === 1 ? labelOffer(place, written) : undefined
    return pathOffer(place, written) ?? keyOffer(place, written)
  }
  if (frame.kind === 'comment' || isText(frame)) return undefined
  if (!isHeader) return expressionOffer(place)
  return frame.kind === 'body' && tokens.length === 0 ? bodyOffer(place) : undefined
}

const NO_MATCH = 5

/** From 0, for the very name, to `NO_MATCH`. Of the names that only hold its letters in order, shorter ones are nearer. */
function distanceOf(name: string, typed: string): number {
  if (name.startsWith(typed)) return name === typed ? 0 : 1
  const [lower, wanted] = [name.toLowerCase(), typed.toLowerCase()]
  const index = lower.indexOf(wanted)
  if (index >= 0) return index === 0 || /[._:-]/.test(lower[index - 1]!) ? 2 : 3
  let at = 0
  for (const character of wanted) if ((at = lower.indexOf(character, at) + 1) === 0) return NO_MATCH
  return NO_MATCH - 1 / name.length
}

export function completionsAt(place: Place): Completions | null {
  const offer = offerAt(place)
  if (!offer) return null
  const { file, offset } = place
  const { typed = place.typed, after = 0, isOpen, isDemanded } = offer
  const rangeFrom = (before: number): Range => rangeOf({ file, start: offset - typed.length - before, end: offset + after })
  const matches = uniqueBy(offer.candidates, ({ label, kind }) => `${kind} ${label}`)
    .map((candidate): [Candidate, number] => [candidate, distanceOf(candidate.filter?.slice(candidate.before) ?? candidate.label, typed)])
    .filter(([, distance]) => distance < NO_MATCH)
    .toSorted(([, a], [, b]) => a - b)
  const [best] = matches
  if (!best) return null
  const items = matches.slice(0, MAX_ITEMS).map(([{ before, scaffold, ...item }], index): Completion => {
    const snippet = scaffold && index < MAX_SCAFFOLDS ? scaffold() : item.snippet
    return Object.assign(item, before ? { range: rangeFrom(before) } : {}, snippet ? { snippet: ended(snippet) } : {})
  })
  const isWhole = matches.some(([{ text, snippet }]) => text === typed && !snippet)
  const isStart = typed === '' ? isDemanded === true : !isOpen && !isWhole && best[1] <= 1
  const word = file.text.slice(offset - typed.length, offset + after)
  return { range: rangeFrom(0), word, items, finished: !isStart || nameLength(restOfLine(place)) > 0 }
}
