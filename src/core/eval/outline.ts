import { allOf, type Trace } from './trace'
import { blank, blankIn, chosenBy, elementOf, elementsOf, isBlank, itemsOf, routed, shapeOf, traceOf, type Value } from './value'

/** Past this many, an opaque value keeps all its origins in every part. It also bounds the work on stacked conditionals. */
const MAX_CANDIDATES = 32

function candidatesOf(value: Value): Value[] {
  return value.outline?.kind === 'one-of' ? value.outline.candidates.map((candidate) => routed(candidate, value.route)) : [value]
}

/** An opaque value that is known to be one of these. */
export function oneOf(given: Value[], trace: Trace = allOf(given.map(traceOf))): Value {
  const candidates = given.flatMap(candidatesOf)
  return { type: 'opaque', trace, outline: candidates.length <= MAX_CANDIDATES ? { kind: 'one-of', candidates } : undefined }
}

/** An opaque collection, each element of which is like `element`. `shape` is the origin of which elements it has. */
export function repeated(kind: 'list' | 'map', element: Value, shape: Trace): Value {
  return { type: 'opaque', trace: allOf([shape, traceOf(element)]), outline: { kind, element, shape } }
}

/** A set's member that cannot be computed may sort anywhere or repeat another, so no member has a known position. */
export function isUnordered(value: Value): boolean {
  return value.type === 'set' && value.items.length > 1 && value.items.some((item) => blankIn(item) === 'opaque')
}

/** The list of `items`, which were made one each from the members of a set that `isUnordered`. */
export const inUnknownOrder = (items: Value[], set: Value): Value => repeated('list', oneOf(items), traceOf(set))

/** Stands for whichever element of a collection is meant, when that cannot be told. */
export function anyElementOf(collection: Value): Value {
  const { outline, route } = collection
  if (outline?.kind === 'one-of') return oneOf(candidatesOf(collection).map(anyElementOf))
  if (outline) return routed(chosenBy(oneOf([outline.element]), outline.shape), route)
  const elements = elementsOf(collection)
  const size = elements && ('size' in elements ? elements.size : elements.length)
  if (size === undefined || size > MAX_CANDIDATES) return blank('opaque', traceOf(collection))
  return oneOf(itemsOf(collection), traceOf(collection))
}

/** One attribute of an opaque value, without the origins of the others where they can be told apart. */
export function attributeOfOpaque(value: Value, name: string): Value {
  if (!value.outline) return value
  if (value.outline.kind !== 'one-of') return anyElementOf(value)
  const partOf = (candidate: Value): Value =>
    isBlank(candidate) ? attributeOfOpaque(candidate, name) : (elementOf(candidate, name) ?? blank('opaque', shapeOf(candidate)))
  return oneOf(candidatesOf(value).map(partOf))
}

/** The origin of a collection's keys. A list may since have become a set, whose keys are its elements. */
export function keysTraceOf(collection: Value): Trace {
  return collection.outline?.kind === 'map' ? shapeOf({ ...collection, trace: collection.outline.shape }) : shapeOf(collection)
}

/** The result of a function that picks from, or reshapes, an outlined collection. Any other loses the outline. */
export function outlinedResult(name: string, args: Value[], result: Value): Value {
  const [collection, key, fallback] = args
  if (result.type !== 'opaque') return result
  if (collection?.outline) {
    if (name === 'tolist' || name === 'tomap') return collection
    if (name === 'values') return repeated('list', anyElementOf(collection), keysTraceOf(collection))
    if (name === 'one' || name === 'element' || name === 'lookup') {
      const picked =
        name === 'lookup' && key?.type === 'scalar' ? attributeOfOpaque(collection, String(key.scalar)) : anyElementOf(collection)
      return chosenBy(oneOf(fallback ? [picked, fallback] : [picked]), allOf(key ? [shapeOf(key)] : []))
    }
  }
  return result.outline && args.some(({ outline }) => outline === result.outline) ? { ...result, outline: undefined } : result
}
