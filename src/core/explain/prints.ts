import { childOf, sameJson, type Json, type Path } from '../base/json'
import { isNumeric, numeralOf } from '../base/numbers'
import { asString, identityOf } from '../eval/convert'
import { sourcesOf } from '../eval/sources'
import { elementOf, entriesOf, isBlank, isNull, itemsOf, traceOf, type Value } from '../eval/value'
import type { Instance } from '../plan/types'
import { isEmpty } from './differences'

/** Stands in a print for a part that cannot be computed, or fails. */
export const GAP = '\u0001'

function printerOf(printScalar: (scalar: Value) => string): (value: Value | undefined) => string {
  const printed = new WeakMap<object, string>()
  const print = (value: Value | undefined): string => {
    if (!value) return 'null'
    if (value.type === 'scalar') return printScalar(value)
    if (value.type === 'unknown') return '?'
    if (isBlank(value)) {
      const inputs = sourcesOf(traceOf(value), true).map(({ source }) => ('value' in source ? String(source.value) : ''))
      return value.type === 'error' ? GAP + GAP : GAP + JSON.stringify(inputs)
    }
    const elements = value.type === 'map' ? value.entries : value.items
    const text =
      printed.get(elements) ??
      (value.type === 'map'
        ? `{${entriesOf(value)
            .map(([key, entry]) => JSON.stringify(key) + print(entry))
            .join()}}`
        : `[${value.items.map(print).join()}]`)
    printed.set(elements, text)
    return text
  }
  return print
}

/** A text that is equal for equal values. A part that cannot be computed is known by the values that go into it. */
export const printOf = printerOf(identityOf)

const untypedPrintOf = printerOf((scalar) => (isNull(scalar) ? 'null' : JSON.stringify(asString(scalar))))

/** The same for an argument of a block. A provider converts it to its schema's type, so `1` and `"1"` are one value there. */
export function printForBlock({ key }: Instance, value: Value | undefined): string {
  return key.startsWith('terraform_data.') ? printOf(value) : untypedPrintOf(value)
}

/** Whether a trial broke something, such as by taking away a local that is still used. It then says nothing about the edit. */
export function isBroken(trial: string, untried: string): boolean {
  return trial.split(GAP).length > untried.split(GAP).length
}

/** The part at a path, where a set's elements are taken in their own order. */
export function descend(value: Value | undefined, path: Path): Value | undefined {
  return path.reduce((parent, key) => {
    if (!parent || isBlank(parent)) return parent
    // A provider may store a single block as an object.
    const holder = typeof key === 'string' && parent.type === 'list' ? elementOf(parent, 0) : parent
    return holder?.type === 'set' ? itemsOf(holder)[Number(key)] : holder && elementOf(holder, key)
  }, value)
}

function parsed(text: string): Json | undefined {
  try {
    return /^\s*[[{]/.test(text) ? (JSON.parse(text) as Json) : undefined
  } catch {
    return undefined
  }
}

/**
 * Whether a computed value is what the state holds. Providers convert types, reorder sets, lay JSON out afresh and fill in what a
 * nested block leaves out, so only `exactly` rules out other layouts. A part that cannot be computed matches anything.
 */
export function gives(value: Value | undefined, json: Json | undefined, exactly = false): boolean {
  if (!value || isNull(value)) return isEmpty(json)
  if (isBlank(value)) return value.type === 'opaque'
  if (value.type === 'scalar') {
    const text = asString(value) ?? ''
    if (json === null || json === undefined) return text === '' || text === 'false' || text === '0'
    if (typeof json === 'object') return false
    if (text === (isNumeric(json) ? numeralOf(json) : String(json))) return true
    const document = !exactly && typeof json === 'string' ? parsed(text) : undefined
    return document !== undefined && sameJson(document, parsed(String(json)))
  }
  if (typeof json !== 'object' && json !== undefined) return false
  if (value.type === 'map') {
    if (Array.isArray(json)) return json.length === 1 && gives(value, json[0], exactly)
    const isSet = (key: string): boolean => !isNull(value.entries.get(key) ?? value)
    return [...new Set([...value.entries.keys(), ...Object.keys(json ?? {})])].every(
      (key) => (value.isBlock && !(value.entries.has(key) && isSet(key))) || gives(value.entries.get(key), childOf(json, key), exactly),
    )
  }
  const items = itemsOf(value)
  if (json && !Array.isArray(json)) return items.length === 1 && gives(items[0], json, exactly)
  const left = [...(json ?? [])]
  return (
    items.length === left.length &&
    // What matches anything must not take the place of what does not.
    items
      .toSorted((a, b) => Number(isBlank(a)) - Number(isBlank(b)))
      .every((item) => {
        const at = left.findIndex((each) => gives(item, each, exactly))
        return at >= 0 && left.splice(at, 1).length > 0
      })
  )
}
