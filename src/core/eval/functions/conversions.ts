import { toCollection, toPrimitive } from '../convert'
import { holdsSecret, isSensitive, NONSENSITIVE, PUBLIC, SENSITIVE } from '../marks'
import { isBlank, routed, scalar, shapeOf } from '../value'
import { opaque, unsettledSet } from './structure'
import type { StructuralFunction } from './types'

export const CONVERSION_FUNCTIONS: Record<string, StructuralFunction> = {
  tolist: (source) => unsettledSet(source) ?? toCollection(source, 'list'),
  toset: (source) => toCollection(source, 'set'),
  tomap: (source) => toCollection(source, 'map'),
  tostring: (source) => toPrimitive(source, 'string'),
  tonumber: (source) => toPrimitive(source, 'number'),
  tobool: (source) => toPrimitive(source, 'bool'),
  sensitive: (source) => routed(source, SENSITIVE),
  nonsensitive: (source) => routed(source, NONSENSITIVE),
  // Releases differ on what is not yet known.
  issensitive: (source) => routed(isBlank(source) ? opaque(source) : scalar(isSensitive(source), shapeOf(source)), PUBLIC),
  // Marks do not tell ephemeral values from other hidden ones, so any part of a secret may have become null.
  ephemeralasnull: (source) => (source.type === 'unknown' || !holdsSecret(source) ? source : opaque(source)),
}
