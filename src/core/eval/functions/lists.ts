import { asString, identityOf, toPrimitive } from '../convert'
import { allOf } from '../trace'
import {
  blankFrom,
  chosenBy,
  compareText,
  counted,
  elementOf,
  isBlank,
  isNull,
  itemsOf,
  list,
  shapeOf,
  traceOf,
  type Value,
} from '../value'
import { asBigInteger, asInteger, charactersOf } from './arguments'
import { blockedBy, elementTypeOf, failure, isSequence, listFrom, opaque, unified, unifiedElements, unsettledSet } from './structure'
import type { StructuralFunction } from './types'

function element(source: Value, index: Value): Value {
  const blocked = blockedBy([source, index], [source])
  if (blocked) return blocked.type === 'opaque' ? chosenBy(blocked, shapeOf(index)) : blocked
  const position = asInteger(index)
  if (source.type !== 'list' || position === undefined) return failure(source, index)
  const size = source.items.length
  const wrapped = size && (Number((asBigInteger(index) ?? 0n) % BigInt(size)) + size) % size
  const found = elementOf(source, wrapped)
  if (!found) return failure(source)
  return chosenBy(found, wrapped === position ? shapeOf(index) : allOf([shapeOf(index), shapeOf(source)]), () => [source])
}

function length(source: Value): Value {
  if (isBlank(source)) return source
  if (source.type === 'scalar')
    return typeof source.scalar === 'string' ? counted(charactersOf(source.scalar).length, shapeOf(source)) : failure(source)
  return unsettledSet(source) ?? counted(source.type === 'map' ? source.entries.size : source.items.length, shapeOf(source))
}

function concat(first: Value, ...rest: Value[]): Value {
  const lists = [first, ...rest]
  return blockedBy(lists) ?? (lists.every(({ type }) => type === 'list') ? listFrom(lists.flatMap(itemsOf), lists) : failure(...lists))
}

/** The plan gives no type for an unknown value, but providers' identifiers are strings. */
function isUnknownIdentifier({ type, trace }: Value): boolean {
  const source = trace.kind === 'routed' && trace.route.kind === 'marking' ? trace.inner : trace
  return type === 'unknown' && source.kind === 'attribute' && /(^|_)(id|arn|name)$/.test(String(source.path.at(-1)))
}

function flatten(source: Value): Value {
  if (!isSequence(source)) return blockedBy([source]) ?? failure(source)
  const leaves: Value[] = []
  const sequences: Value[] = []
  const visit = (value: Value): void => {
    if (!isSequence(value)) return void leaves.push(value)
    sequences.push(value)
    itemsOf(value).forEach(visit)
  }
  visit(source)
  const unsettled = blockedBy(
    sequences.flatMap((each) => unsettledSet(each) ?? []),
    [source],
  )
  const untyped = blankFrom(leaves.filter(({ type, blankType }) => type === 'unknown' && blankType === 'any'))
  if (untyped) return untyped
  // A blank that may be a list leaves the position of everything else in doubt.
  return unsettled ?? (leaves.some((leaf) => isBlank(leaf) && !isUnknownIdentifier(leaf)) ? opaque(source) : listFrom(leaves, sequences))
}

function slice(source: Value, from: Value, to: Value): Value {
  const blocked = blockedBy([source, from, to])
  if (blocked) return blocked
  const [start = -1, end = -1] = [asInteger(from), asInteger(to)]
  if (source.type !== 'list' || start < 0 || start > end || end > source.items.length) return failure(source, from, to)
  const alternatives = (): Value[] => [source]
  return listFrom(
    itemsOf({ ...source, items: source.items.slice(start, end) }).map((item) => chosenBy(item, shapeOf(from), alternatives)),
    [source, from, to],
  )
}

function reverse(source: Value): Value {
  if (!isSequence(source)) return blockedBy([source]) ?? failure(source)
  return unsettledSet(source) ? opaque(source) : listFrom(itemsOf(source).reverse(), [source])
}

/** For the functions whose elements' values decide which of them stay, or in what order. */
function rearranged(source: Value, convert: (items: Value[]) => Value[], arrange: (items: Value[]) => Value[]): Value {
  const blanked = blankFrom([source])
  if (blanked) return blanked
  if (!isSequence(source)) return failure(source)
  const items = convert(itemsOf(source))
  return items.find(({ type }) => type === 'error') ?? list(arrange(items), traceOf(source))
}

const toStrings = (items: Value[]): Value[] => items.map((item) => toPrimitive(item, 'string'))

function distinct(source: Value): Value {
  const seen = new Set<string>()
  return rearranged(source, unified, (items) => items.filter((item) => seen.size < seen.add(identityOf(item)).size))
}

function compact(source: Value): Value {
  return rearranged(source, toStrings, (items) => items.filter((item) => asString(item)))
}

function sort(source: Value): Value {
  const blanked = blankFrom([source])
  if (blanked && source.type === 'list')
    return listFrom(
      source.items.map(() => blanked),
      [source],
    )
  if (!blanked && itemsOf(source).some(isNull)) return failure(source)
  const sorted = rearranged(source, toStrings, (items) => items.toSorted((a, b) => compareText(asString(a) ?? '', asString(b) ?? '')))
  return isBlank(sorted) ? sorted : { ...sorted, trace: shapeOf(source) }
}

function chunklist(source: Value, size: Value): Value {
  const blocked = blockedBy([unsettledSet(source) ?? source, size])
  if (blocked) return blocked
  const width = asInteger(size) ?? -1
  if (!isSequence(source) || width < 0) return failure(source, size)
  const items = unified(itemsOf(source))
  const step = width || items.length || 1
  const chunks = Array.from({ length: Math.ceil(items.length / step) }, (_, index) => items.slice(index * step, (index + 1) * step))
  return listFrom(
    chunks.map((chunk) => listFrom(chunk, [source, size])),
    [source, size],
  )
}

function matchkeys(source: Value, keyList: Value, wanted: Value): Value {
  const args = [source, keyList, wanted]
  const blocked = blockedBy(args)
  if (blocked) return blocked
  const items = unified(itemsOf(source))
  if (!args.every(isSequence) || items.length !== itemsOf(keyList).length) return failure(...args)
  if (itemsOf(wanted).length === 0) return elementTypeOf([keyList]) ? listFrom([], [wanted]) : failure(keyList)
  const blanked = blankFrom([source, keyList])
  if (blanked?.type === 'unknown') return blanked
  if (blankFrom([keyList, wanted]) || unsettledSet(source)) return opaque(...args)
  const keys = unifiedElements([keyList, wanted])
  const searched = new Map(keys.slice(items.length).map((key) => [identityOf(key), key]))
  const matches = items.flatMap((item, index) => {
    const key = keys[index]
    const match = key && searched.get(identityOf(key))
    return key && match ? chosenBy(item, allOf([traceOf(key), traceOf(match)]), () => items) : []
  })
  return [...items, ...keys].find(({ type }) => type === 'error') ?? list(matches, allOf([traceOf(keyList), traceOf(wanted)]))
}

export const LIST_FUNCTIONS: Record<string, StructuralFunction> = {
  element,
  length,
  concat,
  flatten,
  slice,
  reverse,
  distinct,
  compact,
  sort,
  chunklist,
  matchkeys,
}
