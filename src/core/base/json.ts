import type { Numeric } from './numbers'

/** An attribute's name, a map's key or a list's index. */
export type Key = string | number

export type Json = null | boolean | Numeric | string | Json[] | { [key: string]: Json }

/** Mirrors a value's shape. `true` covers a whole subtree. */
export type Mask = Json | undefined

export type Path = readonly Key[]

export function childOf(value: Json | undefined, key: Key): Json | undefined {
  return typeof value === 'object' && value !== null && Object.hasOwn(value, key) ? (value as Record<Key, Json>)[key] : undefined
}

export function valueAt(value: Json | undefined, path: Path): Json | undefined {
  return path.reduce(childOf, value)
}

export function maskAt(mask: Mask, path: Path): Mask {
  return path.reduce((parent, key) => parent === true || childOf(parent, key), mask)
}

/** Whether a mask marks anything at all. */
export function marksAny(mask: Mask): boolean {
  return mask === true || (typeof mask === 'object' && mask !== null && Object.values(mask).some(marksAny))
}

export function sameJson(a: Json | undefined, b: Json | undefined): boolean {
  if (typeof a !== 'object' || typeof b !== 'object' || a === null || b === null) return a === b
  const keys = Object.keys(a)
  return (
    Array.isArray(a) === Array.isArray(b) &&
    keys.length === Object.keys(b).length &&
    keys.every((key) => sameJson(childOf(a, key), childOf(b, key)))
  )
}
