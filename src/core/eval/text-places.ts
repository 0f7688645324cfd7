import { cached } from '../base/collections'
import type { Stretch } from '../data/tree'
import { textOf, type SourceFile, type Span } from '../hcl/source'
import { dataFile, isDataFile } from './data-files'
import { allOf, type Owner, type Route, type Trace } from './trace'
import type { Scalar } from './value'

/** Text that was joined more often than this keeps the origins of the whole. */
const MAX_DEPTH = 40

/** What a stretch of text stands for: a scalar, or else a collection, whose origins leave out what its `elements` hold. */
export type Meaning = { value: Scalar | undefined } | { elements: readonly Stretch[]; heads?: readonly Stretch[] }

/** Knows where each stretch of one text came from. */
export interface Places {
  /** With no `meaning`, the stretch stands for its own text, and can be narrowed again. */
  at(stretch: Stretch, meaning?: Meaning): Trace
}

/** `trace` is the origin of all of `text`, and is the answer wherever no more is known. */
export function placesIn(trace: Trace, text: string, depth = 0): Places {
  const found = depth > MAX_DEPTH ? undefined : narrowing(trace, text, depth)
  return found ?? { at: () => trace }
}

function narrowing(trace: Trace, text: string, depth: number): Places | undefined {
  switch (trace.kind) {
    case 'routed':
      return behind(trace.route, placesIn(trace.inner, text, depth + 1))
    case 'all':
      return trace.texts?.join('') === text ? joined(trace.parts, trace.texts, text, depth) : undefined
    case 'file': {
      if (trace.value?.normalize() !== text) return undefined
      // Positions leave out a byte order mark, as editors do.
      const mark = text.startsWith('\uFEFF') ? 1 : 0
      const inFile = trace.value === text ? (offset: number): number => offset : beforeComposing(trace.value)
      return written(trace.owner, dataFile(trace.path, trace.value.slice(mark)), text, (offset) => Math.max(0, inFile(offset) - mark))
    }
    case 'literal': {
      const offsetOf = trace.value === text && isDataFile(trace.span.file) ? within(trace.span, text) : undefined
      return offsetOf && written(trace.owner, trace.span.file, text, offsetOf)
    }
    default:
      return undefined
  }
}

const behind = (route: Route, places: Places): Places => ({
  at: (stretch, meaning) => ({ kind: 'routed', route, inner: places.at(stretch, meaning) }),
})

function written(owner: Owner, file: SourceFile, text: string, offsetOf: (offset: number) => number): Places {
  return {
    at({ start, end }, meaning = { value: text.slice(start, end) }) {
      const span = { file, start: offsetOf(start), end: offsetOf(end) }
      if ('value' in meaning) return { kind: 'literal', owner, span, value: meaning.value }
      const { heads } = meaning
      const headSpan = (head: Stretch): Span => ({ file, start: offsetOf(head.start), end: offsetOf(head.start) })
      return { kind: 'literal', owner, span, ...(heads && { heads: () => heads.map(headSpan) }) }
    },
  }
}

/** A literal's text lies within its quotes or the white space that a template strips, and a template escapes `${`. */
function within(span: Span, text: string): ((offset: number) => number) | undefined {
  const source = textOf(span)
  const plain = source.indexOf(text)
  if (plain >= 0) return (offset) => span.start + plain + offset
  const escape = (part: string): string => part.replace(/([$%])\{/g, '$1$1{')
  const escaped = source.indexOf(escape(text))
  return escaped < 0 ? undefined : (offset) => span.start + escaped + escape(text.slice(0, offset)).length
}

/** From an offset in the composed text, which Terraform works on, to one in the file. */
function beforeComposing(source: string): (offset: number) => number {
  const shifts: [composedEnd: number, shift: number][] = []
  let shift = 0
  for (const { 0: run, index } of source.matchAll(/\p{ASCII}?\P{ASCII}+/gu)) {
    const saved = run.length - run.normalize().length
    if (saved !== 0) shifts.push([index + run.length - (shift += saved), shift])
  }
  return (offset) => offset + (shifts.findLast(([end]) => end <= offset)?.[1] ?? 0)
}

/** The index of the first of the ascending `stretches` that ends at or after `offset`. */
function firstReaching(stretches: readonly Stretch[], offset: number): number {
  let low = 0
  for (let high = stretches.length; low < high;) {
    const middle = (low + high) >> 1
    if ((stretches[middle]?.end ?? 0) < offset) low = middle + 1
    else high = middle
  }
  return low
}

function joined(traces: Trace[], texts: string[], text: string, depth: number): Places {
  let length = 0
  const parts = texts.map((own, index) => ({ start: length, end: (length += own.length), own, trace: traces[index] ?? allOf([]) }))
  type Part = (typeof parts)[number]
  const known = new Map<Part, Places>()
  const placesOf = (part: Part): Places => cached(known, part, () => placesIn(part.trace, part.own, depth + 1))
  const reaching = ({ start, end }: Stretch): Part[] => {
    const first = firstReaching(parts, start)
    let last = first
    while ((parts[last]?.start ?? Infinity) <= end) last++
    // An empty part counts at the edge too, as it might have added to the stretch.
    return parts.slice(first, last).filter((part) => part.own === '' || start === end || (part.start < end && part.end > start))
  }
  const inPart = (part: Part, { start, end }: Stretch): Stretch => ({
    start: Math.min(Math.max(0, start - part.start), part.own.length),
    end: Math.max(0, Math.min(end, part.end) - part.start),
  })

  function shape(stretch: Stretch, elements: readonly Stretch[]): Trace {
    let { start, end } = stretch
    while (/\s/.test(text[start - 1] ?? '')) start--
    while (/\s/.test(text[end] ?? '')) end++
    const shaping = reaching({ start, end }).flatMap((part) => {
      const first = firstReaching(elements, part.start)
      const inner = elements.slice(first, firstReaching(elements, part.end) + 1)
      if (inner.some((element) => element.start <= part.start && part.end <= element.end)) return []
      const shifted = inner.map((element) => ({ start: element.start - part.start, end: element.end - part.start }))
      return placesOf(part).at(inPart(part, stretch), { elements: shifted })
    })
    return allOf([...shaping, ...traces.slice(texts.length)])
  }

  return {
    at(stretch, meaning) {
      if (meaning && 'elements' in meaning) return shape(stretch, meaning.elements)
      const found = reaching(stretch)
      if (found.length === 0) return allOf(traces)
      const pieces = found.map((part) => ({ part, piece: inPart(part, stretch) }))
      return {
        kind: 'all',
        parts: pieces.map(({ part, piece }) => placesOf(part).at(piece, found.length === 1 ? meaning : undefined)),
        texts: pieces.map(({ part, piece }) => part.own.slice(piece.start, piece.end)),
      }
    },
  }
}
