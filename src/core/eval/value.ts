import { attachment } from '../base/attachment'
import { COUNT_BITS, fromDouble, type Float } from '../base/float'
import { childOf, type Json, type Mask, type Path } from '../base/json'
import type { Numeric } from '../base/numbers'
import { allOf, joinRoutes, NO_TRACE, type Control, type Remark, type Route, type Trace } from './trace'

export type Scalar = string | Numeric | boolean | null

/**
 * `unknown` is Terraform's "known after apply", and its trace holds only what makes it so.
 * `opaque` is a value that Terraform knows but Whyform cannot compute.
 */
export type Blank = 'unknown' | 'opaque' | 'error'

type Content =
  /** `float` is set for a number that has other than full precision, which its numeral does not tell. */
  | { type: 'scalar'; scalar: Scalar; float?: Float | undefined }
  /** Lists and tuples; a set's items are distinct and in Terraform's order. Read them with `itemsOf`. */
  | { type: 'list' | 'set'; items: readonly Value[] }
  /** Maps and objects. Read them with `entriesOf`. */
  | { type: 'map'; entries: ReadonlyMap<string, Value> }
  | { type: Blank }

/** What is known of the structure of an opaque value, so that a part of it need not take the origins of the whole. */
export type Outline = { kind: 'one-of'; candidates: Value[] } | { kind: 'list' | 'map'; element: Value; shape: Trace }

export type Value = Content & {
  /** For a collection, this covers only which elements it has. */
  trace: Trace
  /** Applies to the value and to all that is taken out of it. */
  route?: Route | undefined
  /** For a map's entry: where its key came from. */
  keyTrace?: Trace | undefined
  outline?: Outline | undefined
  /** For a blank: its type, where that is sure. Set it with `blankOfType`. */
  blankType?: 'number' | 'bool' | 'any' | undefined
  /** A nested block, in which a provider fills in what is left out. */
  isBlock?: true
  /** For a hash or an encoding: the text that it was made of. Read it with `textBehind`. */
  behind?: (() => string | undefined) | undefined
}

/** Terraform keeps all text in composed form. */
export const scalar = (value: Scalar, trace: Trace): Value => ({
  type: 'scalar',
  scalar: typeof value === 'string' ? value.normalize() : value,
  trace,
})
/** A length or an index, which has less precision than a number that is written: a third of one has 20 digits. */
export const counted = (count: number, trace: Trace): Value => ({
  type: 'scalar',
  scalar: count,
  trace,
  float: fromDouble(count, COUNT_BITS),
})
export const list = (items: readonly Value[], trace: Trace): Value => ({ type: 'list', items, trace })
export const map = (entries: Iterable<readonly [string, Value]>, trace: Trace): Value => ({ type: 'map', entries: new Map(entries), trace })
export const blank = (type: Blank, trace: Trace): Value => ({ type, trace })

export function isBlank(value: Value): value is Value & { type: Blank } {
  return value.type === 'unknown' || value.type === 'opaque' || value.type === 'error'
}

export function isNull(value: Value): boolean {
  return value.type === 'scalar' && value.scalar === null
}

/** A collection's own store, without its route. It is the same object wherever the value travels, so it can key a cache. */
export function elementsOf(value: Value): readonly Value[] | ReadonlyMap<string, Value> | undefined {
  return value.type === 'map' ? value.entries : 'items' in value ? value.items : undefined
}

export function routed(value: Value, route: Route | undefined): Value {
  if (!route) return value
  const keyTrace: Trace | undefined = value.keyTrace && { kind: 'routed', route, inner: value.keyTrace }
  return { ...value, route: joinRoutes(route, value.route), keyTrace }
}

/** Records that `chooser` selected `value`. */
export function chosenBy(value: Value, chooser: Trace, alternatives?: Control['alternatives'], remark?: Remark): Value {
  return routed(value, { kind: 'control', trace: chooser, alternatives, remark })
}

export function remarked(value: Value, remark: Remark): Value {
  return chosenBy(value, NO_TRACE, undefined, remark)
}

export function keyed(value: Value, keyTrace: Trace): Value {
  return { ...value, keyTrace }
}

/** The origin of a scalar, or of which elements a collection has. */
export function shapeOf({ trace, route }: Value): Trace {
  return route ? { kind: 'routed', route, inner: trace } : trace
}

/** The origins of a value and of everything in it. */
export function traceOf(value: Value): Trace {
  return value.type === 'scalar' || isBlank(value) ? shapeOf(value) : { kind: 'contents', value }
}

/** The elements of a list, set or map, in Terraform's order. */
export function itemsOf(value: Value): Value[] {
  if (value.type === 'map') return entriesOf(value).map(([, entry]) => entry)
  return value.type === 'list' || value.type === 'set' ? value.items.map((item) => routed(item, value.route)) : []
}

/** Terraform orders text by code point, which differs from JavaScript's order beyond the basic plane. */
export function compareText(a: string, b: string): number {
  let index = 0
  while (index < a.length && a[index] === b[index]) index++
  return (a.codePointAt(index) ?? -1) - (b.codePointAt(index) ?? -1)
}

/** A map's entries, sorted by key. */
export function entriesOf(value: Value): [string, Value][] {
  if (value.type !== 'map') return []
  return Array.from(value.entries, ([key, entry]): [string, Value] => [key, routed(entry, value.route)]).sort(([a], [b]) =>
    compareText(a, b),
  )
}

/** One element of a list or map, without touching the others. */
export function elementOf(value: Value, key: string | number): Value | undefined {
  const element =
    value.type === 'map' ? value.entries.get(String(key)) : value.type === 'list' && key !== '' ? value.items[Number(key)] : undefined
  return element && routed(element, value.route)
}

/** The part at a path. A blank or a set stands for all its parts, whose places are not known. */
export function partAt(value: Value, path: Path): Value | undefined {
  return path.reduce<Value | undefined>((part, key) => (!part || isBlank(part) || part.type === 'set' ? part : elementOf(part, key)), value)
}

/** The key of a map's entry, as a value with its own origin. */
export function keyValue(parent: Value, key: string, entry: Value): Value {
  return scalar(key, entry.keyTrace ?? shapeOf(parent))
}

const contained = attachment<object, Blank | undefined>()

/** Whether a value is, or holds, a blank. An error outranks an unknown, which outranks an opaque value. */
export function blankIn(value: Value): Blank | undefined {
  if (value.type === 'scalar') return undefined
  if (isBlank(value)) return value.type
  const elements = value.type === 'map' ? value.entries : value.items
  if (!contained.has(elements)) contained.set(elements, strongest(Array.from(elements.values(), blankIn)))
  return contained.get(elements)
}

function strongest(blanks: (Blank | undefined)[]): Blank | undefined {
  return (['error', 'unknown', 'opaque'] as const).find((type) => blanks.includes(type))
}

/** The result of an operation that needs all of its operands, or `undefined` when they are wholly known. */
export function blankFrom(operands: Value[]): Value | undefined {
  const type = strongest(operands.map(blankIn))
  if (type !== 'unknown') return type && blank(type, allOf(operands.map(traceOf)))
  return routed(blank(type, unknownsIn(operands)), { kind: 'marking', like: () => operands.map(traceOf) })
}

const unknownParts = attachment<object, Trace>()

/** The origins of the unknown parts alone. */
function unknownsIn(values: Value[]): Trace {
  const partsOf = (value: Value): Trace => {
    const elements = elementsOf(value)
    if (!elements) return shapeOf(value)
    const trace = unknownParts.get(elements) ?? unknownsIn([...elements.values()])
    unknownParts.set(elements, trace)
    return shapeOf({ ...value, trace })
  }
  return allOf(values.filter((value) => blankIn(value) === 'unknown').map(partsOf))
}

/** Blanks become `null`, so check `blankIn` first. */
export function toJson(value: Value): Json {
  if (value.type === 'scalar') return value.scalar
  if (value.type === 'map') return Object.fromEntries(Array.from(value.entries, ([key, entry]) => [key, toJson(entry)]))
  return isBlank(value) ? null : value.items.map(toJson)
}

export type TraceAt = (path: Path, value: Scalar | undefined, unknown: boolean) => Trace

/** Builds a value from plan JSON, in which an unknown key is missing and is named only by the mask. */
export function fromJson(json: Json | undefined, traceAt: TraceAt = () => NO_TRACE, unknown?: Mask, path: Path = []): Value {
  if (unknown === true) return blank('unknown', traceAt(path, undefined, true))
  if (typeof json !== 'object' || json === null) return scalar(json ?? null, traceAt(path, json ?? null, false))
  const child = (key: string | number): Value => fromJson(childOf(json, key), traceAt, childOf(unknown, key), [...path, key])
  const trace = traceAt(path, undefined, false)
  if (Array.isArray(json))
    return list(
      json.map((_, index) => child(index)),
      trace,
    )
  return map(
    [...new Set([...Object.keys(json), ...Object.keys(unknown ?? {})])].map((key) => [key, child(key)]),
    trace,
  )
}
