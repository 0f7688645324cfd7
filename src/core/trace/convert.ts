import type { Expression } from '../hcl/ast'
import { blank, blankIn, compareText, isBlank, isNull, itemsOf, scalar, toJson, type Scalar, type Value } from './value'

/** Terraform's text for a number never has an exponent. */
export function textOfScalar(value: Exclude<Scalar, null>): string {
  return typeof value === 'number' && /e/.test(String(value))
    ? value.toLocaleString('en', { useGrouping: false, maximumSignificantDigits: 17 })
    : String(value)
}

/** Whether doubles add and multiply this without rounding, as Terraform's wider numbers do. */
export const isExact = (number: number): boolean => Number.isSafeInteger(number) || Number.isSafeInteger(number * 1024)

/** Each gives `undefined` for a value that Terraform would refuse to convert, and for a blank. */
export function asString(value: Value): string | undefined {
  return value.type === 'scalar' && value.scalar !== null ? textOfScalar(value.scalar) : undefined
}

export function asNumber(value: Value): number | undefined {
  const text = asString(value)
  return text !== undefined && /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(text) ? Number(text) : undefined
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
  if (isBlank(value) || isNull(value)) return value
  const converted = PRIMITIVES[type](value)
  return converted === undefined ? blank('error', value.trace) : { ...value, type: 'scalar', scalar: converted }
}

/** Text that is equal for equal values, whatever the order of their keys. */
export function identityOf(value: Value): string {
  if (value.type === 'map')
    return `{${Array.from(value.entries, ([key, entry]) => JSON.stringify(key) + identityOf(entry))
      .sort()
      .join()}}`
  return 'items' in value ? `[${value.items.map(identityOf).join()}]` : JSON.stringify(toJson(value))
}

/** Terraform orders collections by a text in which each element ends with a semicolon. */
function sortKeyOf(value: Value): string {
  if (value.type === 'scalar') return value.scalar === null ? '~' : JSON.stringify(value.scalar)
  const inner = itemsOf(value).map((item) => `${sortKeyOf(item)};`)
  return `<${inner.join('')}>`
}

function inSetOrder(a: Value, b: Value): number {
  if (isNull(a) || isNull(b)) return isNull(a) ? 1 : -1
  if (a.type !== 'scalar' || b.type !== 'scalar') return compareText(sortKeyOf(a), sortKeyOf(b))
  return typeof a.scalar === 'number' ? a.scalar - Number(b.scalar) : compareText(String(a.scalar), String(b.scalar))
}

/** Drops repeats and sorts. An element that is not wholly known is never a repeat, and comes last. */
export function toSet(value: Value): Value {
  if (!('items' in value)) return isBlank(value) || isNull(value) ? value : blank('error', value.trace)
  const hasString = value.items.some((item) => item.type === 'scalar' && typeof item.scalar === 'string')
  const items = hasString ? value.items.map((item) => toPrimitive(item, 'string')) : value.items
  const known = new Map(items.filter((item) => !blankIn(item)).map((item) => [identityOf(item), item]))
  const sorted = [...known.values()].sort(inSetOrder)
  return { ...value, type: 'set', items: [...sorted, ...items.filter(blankIn)] }
}

/** Converts to a variable's `type`, filling in `optional()` attributes, whose defaults `evaluate` reads. */
export function convert(value: Value, type: Expression, evaluate: (fallback: Expression) => Value): Value {
  if (isBlank(value) || isNull(value)) return value
  if (type.kind === 'group') return convert(value, type.inner, evaluate)
  const name = type.kind === 'name' || type.kind === 'call' ? type.name : type.kind === 'literal' ? type.value : undefined
  if (name === 'string' || name === 'number' || name === 'bool') return toPrimitive(value, name)
  const [inner] = type.kind === 'call' ? type.args : []
  if (!inner) return value
  const to = (element: Value, elementType: Expression = inner): Value => convert(element, elementType, evaluate)
  if (name === 'optional') return to(value)
  if ('items' in value) {
    const items = value.items.map((item, index) => to(item, inner.kind === 'tuple' ? inner.items[index] : inner))
    return name === 'set' ? toSet({ ...value, items }) : { ...value, type: 'list', items }
  }
  if (value.type !== 'map') return blank('error', value.trace)
  if (inner.kind !== 'object') return { ...value, entries: new Map(Array.from(value.entries, ([key, entry]) => [key, to(entry)])) }
  const entries = inner.items.map(({ key, value: attributeType }): [string, Value] => {
    const attribute = key.kind === 'literal' ? String(key.value) : ''
    const given = value.entries.get(attribute)
    const fallback = attributeType.kind === 'call' && attributeType.name === 'optional' ? attributeType.args[1] : undefined
    const filled = fallback && (!given || isNull(given)) ? evaluate(fallback) : given
    return [attribute, filled ? to(filled, attributeType) : scalar(null, value.trace)]
  })
  return { ...value, entries: new Map(entries) }
}
