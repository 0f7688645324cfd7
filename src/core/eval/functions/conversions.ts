import { toCollection, toPrimitive } from '../convert'
import { opaque, unsettledSet } from './structure'
import type { StructuralFunction } from './types'

export const CONVERSION_FUNCTIONS: Record<string, StructuralFunction> = {
  tolist: (source) => unsettledSet(source) ?? toCollection(source, 'list'),
  toset: (source) => toCollection(source, 'set'),
  tomap: (source) => toCollection(source, 'map'),
  tostring: (source) => toPrimitive(source, 'string'),
  tonumber: (source) => toPrimitive(source, 'number'),
  tobool: (source) => toPrimitive(source, 'bool'),
  sensitive: (source) => source,
  nonsensitive: (source) => source,
  // Values do not record whether they are ephemeral, so any part may have become null.
  ephemeralasnull: (source) => (source.type === 'unknown' ? source : opaque(source)),
}
