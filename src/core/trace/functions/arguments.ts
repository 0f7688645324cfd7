import type { Json } from '../../plan/json'
import { asNumber, asString } from '../convert'
import { fromJson, type Value } from '../value'

export function refuse(): never {
  throw new Error('Terraform refuses these arguments')
}

export const textOf = (json: Json | undefined): string => asString(fromJson(json)) ?? refuse()
export const numberOf = (json: Json | undefined): number => asNumber(fromJson(json)) ?? refuse()
export const integerOf = (json: Json | undefined): number => asInteger(fromJson(json)) ?? refuse()
export const arrayOf = (json: Json | undefined): Json[] => (Array.isArray(json) ? json : refuse())

export function asInteger(value: Value): number | undefined {
  const number = asNumber(value)
  return Number.isInteger(number) ? number : undefined
}

/** Terraform counts what a reader sees as one character. */
export function charactersOf(text: string): string[] {
  return /^[ -~]*$/.test(text) ? text.split('') : Array.from(new Intl.Segmenter().segment(text), ({ segment }) => segment)
}
