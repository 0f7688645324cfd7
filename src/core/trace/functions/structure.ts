import { toPrimitive } from '../convert'
import { allOf } from '../trace'
import { blank, blankFrom, isBlank, isNull, list, shapeOf, traceOf, type Value } from '../value'

export const failure = (...args: Value[]): Value => blank('error', allOf(args.map(shapeOf)))
export const opaque = (...candidates: Value[]): Value => blank('opaque', allOf(candidates.map(traceOf)))
export const isSequence = (value: Value): boolean => 'items' in value

/** The result when one of `needed` is itself a blank, whatever the others hold. An opaque result may come from any candidate. */
export function blockedBy(needed: Value[], candidates: Value[] = needed): Value | undefined {
  const blanked = blankFrom(needed.filter(isBlank))
  return blanked?.type === 'opaque' ? opaque(...candidates) : blanked
}

/** A list that fails if one of its elements does. */
export function listFrom(items: Value[], shapers: Value[]): Value {
  return items.find(({ type }) => type === 'error') ?? list(items, allOf(shapers.map(shapeOf)))
}

/** Converts values to one type, as the elements of a list must be: a string among them makes strings of the rest. */
export function unified(values: Value[]): Value[] {
  const typed = values.filter((value) => !isBlank(value) && !isNull(value))
  const kinds = new Set(typed.map((value) => (value.type === 'scalar' ? typeof value.scalar : isSequence(value) ? 'list' : 'map')))
  if (kinds.size === 1 && kinds.has('list')) return unifiedWithin(values, (value) => ('items' in value ? [...value.items.entries()] : []))
  if (kinds.size === 1 && kinds.has('map')) return unifiedWithin(values, (value) => (value.type === 'map' ? [...value.entries] : []))
  if (kinds.size <= 1) return values
  const mayBeText = kinds.has('string') || values.some(isBlank)
  return values.map((value) => (mayBeText ? toPrimitive(value, 'string') : failure(value)))
}

/** Collections with the same keys are unified key by key; otherwise all of their elements share a type. */
function unifiedWithin(values: Value[], childrenOf: (value: Value) => [string | number, Value][]): Value[] {
  const collections = values.filter((value) => !isBlank(value) && !isNull(value)).map(childrenOf)
  const children = collections.flat()
  const keyCount = new Set(children.map(([key]) => key)).size
  const isAligned = collections.every(({ length }) => length === keyCount)
  const columnOf = (key: string | number): string | number => (isAligned ? key : '')
  const columns = new Map<string | number, Value[]>()
  for (const [key, child] of children) {
    const column = columns.get(columnOf(key)) ?? []
    columns.set(columnOf(key), column)
    column.push(child)
  }
  const converted = new Map(Array.from(columns, ([key, column]) => [key, unified(column).values()]))
  return values.map((value) => {
    const own = childrenOf(value).map(([key, child]): [string, Value] => [String(key), converted.get(columnOf(key))?.next().value ?? child])
    const items = own.map(([, child]) => child)
    if (items.some(({ type }) => type === 'error')) return failure(value)
    return value.type === 'map' ? { ...value, entries: new Map(own) } : 'items' in value ? { ...value, items } : value
  })
}

/** Blanks that turn out to be equal would merge, so a set that holds one has no known size. */
export function unsettledSet(value: Value): Value | undefined {
  return value.type === 'set' && value.items.length > 1 ? blankFrom([value]) : undefined
}
