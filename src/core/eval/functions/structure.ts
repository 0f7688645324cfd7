import { toType } from '../convert'
import { allOf } from '../trace'
import { commonElementType, commonType, typeOf, type Type } from '../typing'
import { blank, blankFrom, isBlank, itemsOf, list, shapeOf, traceOf, type Value } from '../value'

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

export const elementTypeOf = (collections: Value[]): Type | undefined => commonElementType(collections.map(typeOf))

/** Converts values to one type, as the elements of a list must be: a string among them makes strings of the rest. */
export const unified = (values: Value[]): Value[] => allToType(values, commonType(values.map(typeOf)))

/** The elements of all the collections in one type, which an empty collection has a say in too. */
export function unifiedElements(collections: Value[]): Value[] {
  const eachHasOne = collections.every((collection) => elementTypeOf([collection]))
  return allToType(collections.flatMap(itemsOf), eachHasOne ? elementTypeOf(collections) : undefined)
}

function allToType(values: Value[], type: Type | undefined): Value[] {
  return values.map((value) => (type ? toType(value, type) : failure(value)))
}

/** Blanks that turn out to be equal would merge, so a set that holds one has no known size. */
export function unsettledSet(value: Value): Value | undefined {
  return value.type === 'set' && value.items.length > 1 ? blankFrom([value]) : undefined
}
