import type { Json } from '../../base/json'
import type { Value } from '../value'

/**
 * Works on wholly known arguments, and its result takes the origins of them all.
 * It throws where Terraform would fail, and returns `undefined` for a case that it does not compute.
 */
export type PlainFunction = (...args: Json[]) => Json | undefined

/** Keeps the origins of elements apart. No argument is an error, but any can be, or hold, an unknown or opaque value. */
export type StructuralFunction = (...args: Value[]) => Value
