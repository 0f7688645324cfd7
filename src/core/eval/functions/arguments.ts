import { isInteger, truncate } from '../../base/float'
import type { Json } from '../../base/json'
import { asFloat, asString } from '../convert'
import { fromJson, type Value } from '../value'

export function refuse(): never {
  throw new Error('Terraform refuses these arguments')
}

export const textOf = (json: Json | undefined): string => asString(fromJson(json)) ?? refuse()
export const arrayOf = (json: Json | undefined): Json[] => (Array.isArray(json) ? json : refuse())

export const integerOf = (json: Json | undefined): number => asInteger(fromJson(json)) ?? refuse()

export function asBigInteger(value: Value): bigint | undefined {
  const float = asFloat(value)
  return float && isInteger(float) ? truncate(float) : undefined
}

/** A count or a position, which Go holds in 64 bits. One beyond a double's digits is rounded, and is past the end of anything still. */
export function asInteger(value: Value): number | undefined {
  const integer = asBigInteger(value)
  return integer !== undefined && BigInt.asIntN(64, integer) === integer ? Number(integer) : undefined
}

/** Terraform counts what a reader sees as one character. */
export function charactersOf(text: string): string[] {
  return /^[ -~]*$/.test(text) ? text.split('') : Array.from(new Intl.Segmenter().segment(text), ({ segment }) => segment)
}
