import { MAX_INSTANCES } from '../../base/limits'
import { identityOf, toSet } from '../convert'
import { allOf, NO_TRACE } from '../trace'
import { blankFrom, blankIn, itemsOf, list, traceOf, type Value } from '../value'
import { blockedBy, failure, isSequence, listFrom, opaque, unified, unifiedElements, unsettledSet } from './structure'
import type { StructuralFunction } from './types'

function setunion(first: Value, ...rest: Value[]): Value {
  const sets = [first, ...rest]
  return blockedBy(sets) ?? (sets.every(isSequence) ? toSet(listFrom(unifiedElements(sets), sets)) : failure(...sets))
}

/** The elements of the first set that are in all of the others, or in none of them. */
function filtered(sets: Value[], keepsShared: boolean): Value {
  const blanked = blankFrom(sets)
  if (blanked) return blanked
  const items = unifiedElements(sets)
  if (!sets.every(isSequence) || items.some(({ type }) => type === 'error')) return failure(...sets)
  if (items.some(blankIn)) return opaque(...sets)
  const [first = [], ...others] = sets.map((set) => items.splice(0, itemsOf(set).length))
  const identities = others.map((other) => new Set(other.map(identityOf)))
  const kept = first.filter((item) => identities.every((other) => other.has(identityOf(item)) === keepsShared))
  return toSet(list(kept, allOf(sets.map(traceOf))))
}

function setproduct(first: Value, second: Value, ...rest: Value[]): Value {
  const factors = [first, second, ...rest]
  const blocked = blockedBy(factors.map((factor) => unsettledSet(factor) ?? factor))
  if (blocked) return blocked
  if (!factors.every(isSequence)) return failure(...factors)
  const columns = factors.map((factor) => unified(itemsOf(factor)))
  if (columns.flat().some(({ type }) => type === 'error')) return failure(...factors)
  if (columns.reduce((size, { length }) => size * length, 1) > MAX_INSTANCES) return opaque(...factors)
  const rows = columns.reduce<Value[][]>((heads, column) => heads.flatMap((head) => column.map((item) => [...head, item])), [[]])
  const product = listFrom(
    rows.map((row) => list(row, NO_TRACE)),
    factors,
  )
  return factors.some(({ type }) => type === 'set') ? toSet(product) : product
}

export const SET_FUNCTIONS: Record<string, StructuralFunction> = {
  setunion,
  setproduct,
  setintersection: (first, ...rest) => filtered([first, ...rest], true),
  setsubtract: (first, second) => filtered([first, second], false),
}
