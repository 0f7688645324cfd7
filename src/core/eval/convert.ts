import { compact } from '../base/decimal'
import { compare, isInfinite, isInteger, truncate, type Float } from '../base/float'
import { fromFloat, isNumeric, numeralOf, parseNumber, toFloat, type Numeric } from '../base/numbers'
import type { Expression } from '../hcl/ast'
import { inUnknownOrder, isUnordered } from './outline'
import {
  ANY,
  blankOfType,
  commonType,
  innerTypesOf,
  isSameType,
  nullOfType,
  PRIMITIVE_TYPES,
  typeOf,
  withType,
  type CollectionKind,
  type Type,
} from './typing'
import {
  blank,
  blankIn,
  compareText,
  entriesOf,
  isBlank,
  isNull,
  itemsOf,
  remarked,
  scalar,
  toJson,
  traceOf,
  type Scalar,
  type Value,
} from './value'

export const textOfScalar = (value: Exclude<Scalar, null>): string => (isNumeric(value) ? numeralOf(value) : String(value))

/** Each gives `undefined` for a value that Terraform would refuse to convert, and for a blank. */
export function asString(value: Value): string | undefined {
  return value.type === 'scalar' && value.scalar !== null ? textOfScalar(value.scalar) : undefined
}

export function asNumber(value: Value): Numeric | undefined {
  if (value.type !== 'scalar') return undefined
  return isNumeric(value.scalar) ? value.scalar : typeof value.scalar === 'string' ? numberInText(value.scalar) : undefined
}

/** Besides decimal numerals, Go reads infinity, and a power of two as in `1p10`. */
function numberInText(text: string): Numeric | undefined {
  if (/^[+-]?[Ii]nf$/.test(text)) return text.startsWith('-') ? -Infinity : Infinity
  const [, numeral, twos] = /^([+-]?[\d.]+)p([+-]?\d+)$/i.exec(text) ?? []
  const number = parseNumber(numeral ?? text)
  const float = twos && number ? toFloat(number) : undefined
  return float ? fromFloat({ ...float, exponent: float.exponent + Number(twos) }) : number
}

/** Also `undefined` for a number that is too long to compute with. */
export function asFloat(value: Value): Float | undefined {
  if (value.type === 'scalar' && value.float) return value.float
  const number = asNumber(value)
  return number === undefined ? undefined : toFloat(number)
}

export function asBool(value: Value): boolean | undefined {
  if (value.type !== 'scalar') return undefined
  return value.scalar === true || value.scalar === 'true' || value.scalar === '1'
    ? true
    : value.scalar === false || value.scalar === 'false' || value.scalar === '0'
      ? false
      : undefined
}

const PRIMITIVES = { string: asString, number: asNumber, bool: asBool }

export function toPrimitive(value: Value, type: keyof typeof PRIMITIVES): Value {
  if (isBlank(value)) return blankOfType(value, type)
  if (isNull(value))
    return commonType([typeOf(value), PRIMITIVE_TYPES[type]]) ? nullOfType(value, PRIMITIVE_TYPES[type]) : blank('error', value.trace)
  const converted = PRIMITIVES[type](value)
  if (converted === undefined || value.type !== 'scalar') return blank('error', value.trace)
  return converted === value.scalar ? value : { ...value, scalar: converted, float: undefined }
}

/** Text that is equal for equal values, whatever the order of their keys. */
export function identityOf(value: Value): string {
  if (value.type === 'map')
    return `{${Array.from(value.entries, ([key, entry]) => JSON.stringify(key) + identityOf(entry))
      .sort()
      .join()}}`
  if (value.type === 'scalar' && value.float && isInteger(value.float)) return String(truncate(value.float))
  if (value.type === 'scalar' && isNumeric(value.scalar)) return value.scalar === 0 ? '0' : numeralOf(value.scalar)
  return 'items' in value ? `[${value.items.map(identityOf).join()}]` : JSON.stringify(toJson(value))
}

/** Terraform orders collections by a text in which each element ends with a semicolon, and a number has ten digits at most. */
function sortKeyOf(value: Value): string {
  if (value.type === 'scalar') {
    if (typeof value.scalar === 'boolean') return value.scalar ? 'T' : 'F'
    const float = isNumeric(value.scalar) ? asFloat(value) : undefined
    if (float) return isInfinite(float) ? String(asString(value)) : (float.sign < 0 ? '-' : '') + compact(float, 10)
    return value.scalar === null ? '~' : JSON.stringify(value.scalar)
  }
  const { kind } = typeOf(value)
  if (kind === 'map')
    return `{${entriesOf(value)
      .map(([key, entry]) => `${JSON.stringify(key)}:${sortKeyOf(entry)};`)
      .join('')}}`
  const inner = itemsOf(value)
    .map((item) => `${sortKeyOf(item)};`)
    .join('')
  return kind === 'list' || kind === 'set' ? `[${inner}]` : `<${inner}>`
}

function inSetOrder(a: Value, b: Value): number {
  if (isNull(a) || isNull(b)) return isNull(a) ? 1 : -1
  if (a.type !== 'scalar' || b.type !== 'scalar') return compareText(sortKeyOf(a), sortKeyOf(b))
  if (typeof a.scalar === 'number' && typeof b.scalar === 'number') return a.scalar - b.scalar
  const [x, y] = isNumeric(a.scalar) ? [asFloat(a), asFloat(b)] : []
  return x && y ? compare(x, y) : compareText(String(a.scalar), String(b.scalar))
}

/** Drops repeats and sorts. An element that is not wholly known is never a repeat, and comes last. */
export function toSet(value: Value): Value {
  if (!('items' in value)) return isBlank(value) || isNull(value) ? value : blank('error', value.trace)
  const hasString = value.items.some((item) => item.type === 'scalar' && typeof item.scalar === 'string')
  const items = hasString ? value.items.map((item) => toPrimitive(item, 'string')) : value.items
  const known = new Map<string, Value>()
  for (const item of items.filter((each) => !blankIn(each))) {
    const identity = identityOf(item)
    const lost = known.get(identity)
    known.set(identity, lost ? remarked(item, { kind: 'repeats', lost }) : item)
  }
  const sorted = [...known.values()].sort(inSetOrder)
  return { ...value, type: 'set', items: [...sorted, ...items.filter(blankIn)] }
}

/** Converts to a type that `commonType` found for the value and its siblings. */
export function toType(value: Value, type: Type): Value {
  if (type.kind === 'any') return value
  if (isBlank(value)) return blankOfType(value, type.kind)
  if (isNull(value)) return nullOfType(value, type)
  // A sibling that cannot be computed may be a string, and make one of this too.
  if (type.kind === 'opaque')
    return typeOf(value).kind === 'string' ? value : { ...blank('opaque', traceOf(value)), keyTrace: value.keyTrace }
  if (isSameType(typeOf(value), type)) return value
  if (!('element' in type) && !('members' in type)) return toPrimitive(value, type.kind)
  const to = (element: Value, key: string | number): Value =>
    toType(element, 'element' in type ? type.element : (type.members.get(key) ?? ANY))
  if (value.type === 'map')
    return withType({ ...value, entries: new Map(Array.from(value.entries, ([key, entry]) => [key, to(entry, key)])) }, type)
  if (!('items' in value)) return blank('error', value.trace)
  const converted: Value = { ...value, type: 'list', items: value.items.map(to) }
  if (type.kind !== 'set' && isUnordered(value)) return inUnknownOrder(itemsOf(converted), value)
  return withType(type.kind === 'set' ? toSet(converted) : converted, type)
}

/** Makes a list, set or map, whose elements share one type. */
export function toCollection(value: Value, kind: CollectionKind, element = commonType(innerTypesOf(typeOf(value)))): Value {
  if (isBlank(value) || isNull(value)) return value
  const fits = kind === 'map' ? value.type === 'map' : 'items' in value
  return element && fits ? toType(value, { kind, element }) : blank('error', traceOf(value))
}

/** Converts to a variable's `type`, filling in `optional()` attributes, whose defaults `evaluate` reads. */
export function convert(value: Value, type: Expression, evaluate: (fallback: Expression) => Value): Value {
  if (type.kind === 'group') return convert(value, type.inner, evaluate)
  const name = type.kind === 'name' || type.kind === 'call' ? type.name : type.kind === 'literal' ? type.value : undefined
  if (name === 'string' || name === 'number' || name === 'bool') return toPrimitive(value, name)
  if (isBlank(value)) return blankOfType(value, undefined)
  const [inner] = type.kind === 'call' ? type.args : []
  if (!inner || isNull(value)) return value
  const to = (element: Value, elementType: Expression = inner): Value => convert(element, elementType, evaluate)
  if (name === 'optional') return to(value)
  const elementName = inner.kind === 'name' ? inner.name : undefined
  const typed = (converted: Value): Value => {
    if (name !== 'list' && name !== 'set' && name !== 'map') return withType(converted, 'structural')
    if (elementName === 'any') return toCollection(converted, name)
    const isPrimitive = elementName === 'string' || elementName === 'number' || elementName === 'bool'
    const element = isPrimitive ? PRIMITIVE_TYPES[elementName] : (commonType(innerTypesOf(typeOf(converted))) ?? ANY)
    return withType(converted, { kind: name, element })
  }
  if ('items' in value) {
    const items = value.items.map((item, index) => to(item, inner.kind === 'tuple' ? inner.items[index] : inner))
    if (name === 'set') return typed(toSet({ ...value, items }))
    const converted: Value = { ...value, type: 'list', items }
    return isUnordered(value) ? inUnknownOrder(itemsOf(converted), value) : typed(converted)
  }
  if (value.type !== 'map') return blank('error', value.trace)
  if (inner.kind !== 'object') return typed({ ...value, entries: new Map(Array.from(value.entries, ([key, entry]) => [key, to(entry)])) })
  const entries = inner.items.map(({ key, value: attributeType }): [string, Value] => {
    const attribute = key.kind === 'literal' ? String(key.value) : ''
    const given = value.entries.get(attribute)
    const fallback = attributeType.kind === 'call' && attributeType.name === 'optional' ? attributeType.args[1] : undefined
    const filled = fallback && (!given || isNull(given)) ? evaluate(fallback) : given
    return [attribute, filled ? to(filled, attributeType) : scalar(null, value.trace)]
  })
  return typed({ ...value, entries: new Map(entries) })
}
