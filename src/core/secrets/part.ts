import type { Key } from '../base/json'

/** Steps that are no key: any one element, any number of levels, a collection's keys, and the decoding of a text. */
export const ANY = Symbol('any')
export const DEEP = Symbol('deep')
export const KEYS = Symbol('keys')
export const AS_TREE = Symbol('tree')
export const AS_TABLE = Symbol('table')

/** A part of a value. Empty for all of it. */
export type Part = readonly (Key | symbol)[]

/** What `part` asks of the element at `key`. `undefined` is a key that is not known. */
export function partsWithin(part: Part, key: Key | undefined): Part[] {
  const [step, ...rest] = part
  if (step === undefined || step === AS_TREE || step === AS_TABLE) return [[]]
  if (step === DEEP) return [part, ...partsWithin(rest, key)]
  // The keys of a set are its elements.
  if (step === KEYS) return typeof key === 'number' ? [[KEYS]] : []
  return step === ANY || key === undefined || String(step) === String(key) ? [rest] : []
}

export const takesKeys = (part: Part): boolean => part.every((step) => step === DEEP || step === KEYS)

/** False when `part` goes on to a key, which a text or a number does not have. */
export const takesScalar = (part: Part): boolean => typeof part.find((step) => step !== DEEP) !== 'string'
