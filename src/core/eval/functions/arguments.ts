import type { Json } from '../../base/json'
import { asNumber, asString, losesDigits } from '../convert'
import { fromJson, type Value } from '../value'

export function refuse(): never {
  throw new Error('Terraform refuses these arguments')
}

/** Thrown for an argument that Terraform can compute with and Whyform cannot. */
export class TooPrecise extends Error {}

export const textOf = (json: Json | undefined): string => asString(fromJson(json)) ?? refuse()
export const arrayOf = (json: Json | undefined): Json[] => (Array.isArray(json) ? json : refuse())

export function numberOf(json: Json | undefined): number {
  if (losesDigits(json)) throw new TooPrecise()
  return asNumber(fromJson(json)) ?? refuse()
}

export function integerOf(json: Json | undefined): number {
  const number = numberOf(json)
  if (!Number.isInteger(number)) refuse()
  if (!Number.isSafeInteger(number)) throw new TooPrecise()
  return number + 0
}

export function asInteger(value: Value): number | undefined {
  const number = asNumber(value)
  return Number.isInteger(number) ? number : undefined
}

/** Terraform counts what a reader sees as one character. */
export function charactersOf(text: string): string[] {
  return /^[ -~]*$/.test(text) ? text.split('') : Array.from(new Intl.Segmenter().segment(text), ({ segment }) => segment)
}
