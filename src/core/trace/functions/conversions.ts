import { toPrimitive, toSet } from '../convert'
import { isBlank, isNull, type Value } from '../value'
import { failure, opaque, unified, unsettledSet } from './structure'
import type { StructuralFunction } from './types'

function toSequence(source: Value): Value {
  if (!('items' in source)) return isBlank(source) || isNull(source) ? source : failure(source)
  const items = unified([...source.items])
  return items.some(({ type }) => type === 'error') ? failure(source) : { ...source, type: 'list', items }
}

function tomap(source: Value): Value {
  if (source.type !== 'map') return isBlank(source) || isNull(source) ? source : failure(source)
  const items = unified([...source.entries.values()])
  if (items.some(({ type }) => type === 'error')) return failure(source)
  return { ...source, entries: new Map(Array.from(source.entries, ([key, entry], index) => [key, items[index] ?? entry])) }
}

export const CONVERSION_FUNCTIONS: Record<string, StructuralFunction> = {
  tolist: (source) => unsettledSet(source) ?? toSequence(source),
  toset: (source) => toSet(toSequence(source)),
  tomap,
  tostring: (source) => toPrimitive(source, 'string'),
  tonumber: (source) => toPrimitive(source, 'number'),
  tobool: (source) => toPrimitive(source, 'bool'),
  sensitive: (source) => source,
  nonsensitive: (source) => source,
  // Values do not record whether they are ephemeral, so any part may have become null.
  ephemeralasnull: (source) => (source.type === 'unknown' ? source : opaque(source)),
}
