import type { Stretch } from '../data/tree'
import { asNumber, asString } from './convert'
import { isDataFile } from './data-files'
import { charactersOf } from './functions/arguments'
import { matchesOf, type Group, type Match } from './functions/patterns'
import { placesIn, type Places } from './text-places'
import { allOf, type Hop, type Trace } from './trace'
import { chosenBy, isNull, list, map, routed, shapeOf, traceOf, type Value } from './value'

/** A function's result, with each piece traced to its place in the text. `texts` are its arguments. */
type Cutter = (result: Value, places: Places, texts: string[], args: Value[]) => Value

const lengthOf = (piece: Value): number => asString(piece)?.length ?? 0

const placed = (piece: Value, start: number, places: Places): Value => ({
  ...piece,
  trace: places.at({ start, end: start + lengthOf(piece) }),
})

const wholeOf = (text: string, places: Places, elements: Stretch[] = []): Trace => places.at({ start: 0, end: text.length }, { elements })

/** Where the pieces between the separators lie. */
function between(text: string, separator: string): Stretch[] {
  let next = 0
  return (separator ? text.split(separator) : Array.from(text)).map(({ length }) => {
    const start = next
    next += length + separator.length
    return { start, end: start + length }
  })
}

const split: Cutter = (result, places, [separator = '', text = '']) => {
  const stretches = between(text, separator)
  if (result.type !== 'list') return result
  const items = result.items.map((item, index) => placed(item, stretches[index]?.start ?? 0, places))
  return list(items, wholeOf(text, places))
}

/** What is left starts with a character that is not cut, so it occurs no earlier. */
const trimmed: Cutter = (result, places, [text = '']) => placed(result, text.indexOf(asString(result) ?? ''), places)

const replace: Cutter = (result, places, [text = '', search = '', replacement = ''], [, , inserted]) => {
  if (!inserted || !/^[^/]|[^/]$|^\/$/.test(search)) return result
  const pieces = between(text, search).flatMap((stretch, index) => [
    ...(index > 0 ? [{ text: replacement, trace: traceOf(inserted) }] : []),
    { text: text.slice(stretch.start, stretch.end), trace: places.at(stretch) },
  ])
  return { ...result, trace: { kind: 'all', parts: pieces.map(({ trace }) => trace), texts: pieces.map((piece) => piece.text) } }
}

function captures(result: Value, [{ start, end }, ...groups]: Match, places: Places): Value {
  const match = places.at({ start, end }, { elements: [] })
  const group = (piece: Value, found: Group | undefined): Value =>
    isNull(piece) || !found ? { ...piece, trace: match } : placed(piece, found.start, places)
  if (result.type === 'map')
    return map(
      Array.from(result.entries, ([name, piece]) => [
        name,
        group(
          piece,
          groups.find((each) => each.name === name),
        ),
      ]),
      match,
    )
  if (result.type !== 'list') return placed(result, start, places)
  return list(
    result.items.map((piece, index) => group(piece, groups[index])),
    match,
  )
}

const regex: Cutter = (result, places, [pattern = '', text = '']) => {
  const [match] = matchesOf(pattern, text, 1)
  // Any of the text might have held an earlier match.
  return match ? chosenBy(captures(result, match, places), wholeOf(text, places)) : result
}

const regexall: Cutter = (result, places, [pattern = '', text = '']) => {
  const matches = matchesOf(pattern, text)
  if (result.type !== 'list') return result
  const items = result.items.map((item, index) => (matches[index] ? captures(item, matches[index], places) : item))
  return list(items, wholeOf(text, places))
}

const substr: Cutter = (result, places, [text = ''], [, offset]) => {
  const skipped = charactersOf(text).slice(0, Number((offset && asNumber(offset)) ?? 0))
  return chosenBy(placed(result, skipped.join('').length, places), wholeOf(text, places))
}

/** Each with the index of the argument that it cuts. */
const CUTTERS = new Map<string, [subject: number, cut: Cutter]>([
  ['split', [1, split]],
  ['regex', [1, regex]],
  ['regexall', [1, regexall]],
  ['replace', [0, replace]],
  ['substr', [0, substr]],
  ['chomp', [0, trimmed]],
  ['trim', [0, trimmed]],
  ['trimspace', [0, trimmed]],
  ['trimsuffix', [0, trimmed]],
  ['trimprefix', [0, (result, places, [text = '']) => placed(result, text.length - lengthOf(result), places)]],
])

/** Whether text was read from a file, or joined from such text within a few steps. */
function isFromFile(trace: Trace, steps = 12): boolean {
  if (trace.kind === 'file') return trace.value !== undefined
  if (trace.kind === 'literal') return isDataFile(trace.span.file)
  if (steps === 0) return false
  if (trace.kind === 'routed') return isFromFile(trace.inner, steps - 1)
  return trace.kind === 'all' && trace.texts !== undefined && trace.parts.some((part) => isFromFile(part, steps - 1))
}

/** Where a function cuts pieces from a file's text, points each at its own place. The other arguments only choose them. */
export function withPieces(name: string, args: Value[], result: Value, call: Hop): Value {
  const [index, cut] = CUTTERS.get(name) ?? []
  const subject = index === undefined ? undefined : args[index]
  const text = subject && asString(subject)
  if (!cut || !subject || text === undefined || !(result.type === 'scalar' || result.type === 'list' || result.type === 'map'))
    return result
  if (!isFromFile(subject.trace)) return result
  const texts = args.map((argument) => asString(argument) ?? '')
  const pieces = cut(result, placesIn(subject.trace, text), texts, args)
  if (pieces === result) return result
  const others = args.filter((_, at) => at !== index)
  const arrived = routed(routed(pieces, subject.route), call)
  return others.length > 0 ? chosenBy(arrived, allOf(others.map(shapeOf))) : arrived
}
