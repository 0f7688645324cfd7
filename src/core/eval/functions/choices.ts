import { asBool, asString, identityOf, toPrimitive } from '../convert'
import { allOf } from '../trace'
import { ANY, nullOfType } from '../typing'
import { blankFrom, blankIn, chosenBy, counted, isBlank, isNull, itemsOf, scalar, shapeOf, traceOf, type Value } from '../value'
import { blockedBy, elementTypeOf, failure, isSequence, opaque, unified, unsettledSet } from './structure'
import type { StructuralFunction } from './types'

/** The empty candidates that came before are what chose the result. */
function firstFilled(candidates: Value[], isEmpty: (candidate: Value) => boolean): Value {
  const index = candidates.findIndex((candidate) => !isEmpty(candidate))
  const found = candidates[index]
  if (!found) return failure(...candidates)
  const result = found.type === 'opaque' ? opaque(...candidates.slice(index)) : found
  return index === 0 ? result : chosenBy(result, allOf(candidates.slice(0, index).map(shapeOf)), () => candidates)
}

function coalesce(...args: Value[]): Value {
  return firstFilled(unified(args), (candidate) => isNull(candidate) || asString(candidate) === '')
}

function coalescelist(...args: Value[]): Value {
  // Terraform skips a null list but refuses a null of no type, and values do not record which they are.
  if (args.some(isNull)) return opaque(...args)
  const result = firstFilled(args, (candidate) => candidate.type === 'list' && candidate.items.length === 0)
  return isBlank(result) || result.type === 'list' ? result : failure(result)
}

function one(source: Value): Value {
  const blocked = blockedBy([unsettledSet(source) ?? source])
  if (blocked) return blocked
  const [only, extra] = itemsOf(source)
  if (!isSequence(source) || extra) return failure(source)
  return only ? chosenBy(only, shapeOf(source)) : nullOfType(scalar(null, shapeOf(source)), elementTypeOf([source]) ?? ANY)
}

function contains(source: Value, wanted: Value): Value {
  if (isNull(wanted)) return failure(wanted)
  const blocked = blockedBy([source, wanted])
  if (blocked?.type === 'unknown') return blocked
  if (!isSequence(source)) return blocked ?? failure(source)
  const items = itemsOf(source)
  if (items.length === 0) return blocked ?? scalar(false, shapeOf(source))
  const identity = identityOf(wanted)
  const match = blankIn(wanted) ? undefined : items.find((item) => !blankIn(item) && identityOf(item) === identity)
  if (match) return scalar(true, allOf([traceOf(match), traceOf(wanted)]))
  return undecided([...items, wanted], [source, wanted]) ?? scalar(false, allOf([traceOf(source), traceOf(wanted)]))
}

/** An opaque operand may settle a search, and so may a known part of a collection that is only partly unknown. */
function undecided(operands: Value[], args: Value[]): Value | undefined {
  return operands.some((operand) => blankIn(operand) && operand.type !== 'unknown') ? opaque(...args) : blankFrom(operands)
}

function index(source: Value, wanted: Value): Value {
  const blocked = blockedBy([source, wanted])
  if (blocked) return blocked
  if (source.type !== 'list') return failure(source)
  const items = itemsOf(source)
  const identity = identityOf(wanted)
  const position = items.findIndex((item) => blankIn(item) ?? blankIn(wanted) ?? identityOf(item) === identity)
  const compared = [...(position < 0 ? items : items.slice(0, position + 1)), wanted]
  const trace = allOf([shapeOf(source), ...compared.map(traceOf)])
  return position < 0 ? { type: 'error', trace } : (undecided(compared, [source, wanted]) ?? counted(position, trace))
}

/** `decisive` is the element that settles the result. `alltrue` gives up at the first unknown, while `anytrue` looks past it. */
function quantifier(decisive: boolean): StructuralFunction {
  return (source) => {
    if (!isSequence(source)) return blockedBy([source]) ?? failure(source)
    const items = itemsOf(source).map((item) => toPrimitive(item, 'bool'))
    if (items.some(({ type }) => type === 'error') || elementTypeOf([source])?.kind === 'number') return failure(source)
    const stop = decisive ? -1 : items.findIndex(({ type }) => type === 'unknown')
    const settling = (stop < 0 ? items : items.slice(0, stop)).filter((item) => !isBlank(item) && (asBool(item) ?? false) === decisive)
    if (settling.length > 0) return scalar(decisive, allOf(settling.map(shapeOf)))
    return undecided(items, [source]) ?? scalar(!decisive, traceOf(source))
  }
}

export const CHOICE_FUNCTIONS: Record<string, StructuralFunction> = {
  coalesce,
  coalescelist,
  one,
  contains,
  index,
  alltrue: quantifier(false),
  anytrue: quantifier(true),
}
