import { groupBy } from '../base/collections'
import { childOf, marksAny, sameJson, type Key, type Json, type Mask, type Path } from '../base/json'
import { asString, textOfScalar } from '../eval/convert'
import { blankIn, elementOf, isBlank, isNull, itemsOf, list, toJson, type Value } from '../eval/value'
import type { ValueChange } from '../plan/types'

/** A part of a planned value, beside the part of the source's value that gives it. */
export interface Part {
  path: Path
  before: Json | undefined
  after: Json | undefined
  unknown: Mask
  beforeSensitive: Mask
  afterSensitive: Mask
  /** Missing when the source does not set it. For a part that is removed: the collection that held it. */
  value: Value | undefined
  /** Where `value` is within its argument. A set's elements are not in the plan's order. */
  valuePath: Path
  /** What the last apply left, where something outside Terraform has changed the resource since. */
  applied?: Json | undefined
}

export interface Difference extends Part {
  kind: 'added' | 'removed' | 'changed' | 'unknown'
}

/** Comparing each new element with each old one is kept to collections of ordinary size. */
const MAX_COMPARISONS = 250_000

const isObject = (json: Json | undefined): json is Record<string, Json> => typeof json === 'object' && json !== null && !Array.isArray(json)

/** Providers turn these into one another without meaning anything by it. */
export function isEmpty(json: Json | undefined): boolean {
  return !json || (typeof json === 'object' && Object.keys(json).length === 0)
}

/** Equal, but for null and empty values and the order of elements. */
export function sameButForEmpty(a: Json | undefined, b: Json | undefined): boolean {
  if (typeof a !== 'object' || typeof b !== 'object' || a === null || b === null) return a === b || (isEmpty(a) && isEmpty(b))
  if (Array.isArray(a) || Array.isArray(b))
    return (
      Array.isArray(a) &&
      Array.isArray(b) &&
      a.length === b.length &&
      a.every((item, at) => sameButForEmpty(item, b[at]) || isAmong(item, b))
    )
  return Object.keys({ ...a, ...b }).every((key) => sameButForEmpty(childOf(a, key), childOf(b, key)))
}

export function isAmong(element: Json | undefined, elements: Json | undefined): boolean {
  return element !== undefined && Array.isArray(elements) && elements.some((each) => sameButForEmpty(each, element))
}

export function wholeOf(change: ValueChange, value: Value | undefined): Part {
  const { before, after, afterUnknown: unknown, beforeSensitive, afterSensitive } = change
  return { path: [], before, after, unknown, beforeSensitive, afterSensitive, value, valuePath: [] }
}

export function partOf(parent: Part, key: Key, value: Value | undefined, valueKey: Key | undefined, beforeKey: Key = key): Part {
  const within = (mask: Mask, at: Key): Mask => mask === true || childOf(mask, at)
  return {
    path: [...parent.path, key],
    before: childOf(parent.before, beforeKey),
    after: childOf(parent.after, key),
    unknown: within(parent.unknown, key),
    beforeSensitive: within(parent.beforeSensitive, beforeKey),
    afterSensitive: within(parent.afterSensitive, key),
    applied: childOf(parent.applied, beforeKey),
    value,
    valuePath: valueKey === undefined ? parent.valuePath : [...parent.valuePath, valueKey],
  }
}

export function keysIn({ before, after, unknown }: Part): string[] {
  return [...new Set([after, unknown, before].flatMap((json) => (isObject(json) ? Object.keys(json) : [])))]
}

export function isUnchanged({ before, after, unknown }: Part): boolean {
  return !marksAny(unknown) && sameJson(before ?? null, after ?? null)
}

/** The smallest parts that differ. `strict` also counts a difference between null and empty. */
export function differencesIn(part: Part, strict: boolean): Difference[] {
  const { before, after, unknown, value } = part
  if (unknown === true) return [{ ...part, kind: 'unknown' }]
  if (isUnchanged(part) || (!strict && !marksAny(unknown) && isEmpty(before) && isEmpty(after) && (before == null || after == null)))
    return []
  // The keys of a sensitive collection are secret too.
  if (part.beforeSensitive === true || part.afterSensitive === true) return [{ ...part, kind: marksAny(unknown) ? 'unknown' : 'changed' }]
  // A provider may store a single block as an object, and JSON syntax may write one so.
  if (isObject(after) && value?.type === 'list')
    return differencesIn({ ...part, value: elementOf(value, 0), valuePath: [...part.valuePath, 0] }, strict)
  if (Array.isArray(after) && value?.type === 'map') return differencesIn({ ...part, value: list([value], value.trace) }, strict)

  if (isObject(after) && (isObject(before) || before === null)) {
    const entries = keysIn(part).flatMap((key) => entryDifferences(part, key, strict))
    // An empty map is not null, and a key that holds null is not a missing one.
    return strict && entries.length === 0 ? [{ ...part, kind: before === null ? 'added' : 'changed' }] : entries
  }
  if (after === null && isObject(before) && value?.type === 'map') return keysIn(part).flatMap((key) => entryDifferences(part, key, strict))
  if (Array.isArray(after) && (Array.isArray(before) || before === null)) return elementDifferences(part, before ?? [], after, strict)
  return [{ ...part, kind: before == null ? 'added' : after == null ? 'removed' : marksAny(unknown) ? 'unknown' : 'changed' }]
}

function entryDifferences(parent: Part, key: string, strict: boolean): Difference[] {
  const { value } = parent
  const entry = value && (isBlank(value) ? value : elementOf(value, key))
  const part = partOf(parent, key, entry, entry === value ? undefined : key)
  const isGone = part.after === undefined && part.unknown !== true
  if (isGone && part.before != null) return [{ ...part, kind: 'removed', value, valuePath: parent.valuePath }]
  return differencesIn(part, strict || (part.before === undefined && entry !== undefined))
}

/** How many scalars two values share at the same places, less those in which they conflict. */
function likeness(a: Json | undefined, b: Json | undefined): number {
  if (a == null || b == null) return 0
  if (typeof a !== 'object' || typeof b !== 'object')
    return typeof a !== 'object' && typeof b !== 'object' && textOfScalar(a) === textOfScalar(b) ? 1 : -1
  return Object.entries(a).reduce((sum, [key, child]) => sum + likeness(child, childOf(b, key)), 0)
}

function mostAlike(candidates: Iterable<number>, near: number, scoreOf: (index: number) => number): number | undefined {
  let best: { index: number; score: number } | undefined
  for (const index of candidates) {
    const score = scoreOf(index) + (index === near ? 0.5 : 0)
    if (!best || score > best.score) best = { index, score }
  }
  return best?.index
}

/** An element that was added or removed outside Terraform is not the old form of one that was edited. */
function mixesDriftAndEdit({ applied, before }: Part, old: Json | undefined, planned: Json | undefined): boolean {
  if (sameButForEmpty(old, planned)) return false
  return (
    Array.isArray(applied) &&
    Array.isArray(before) &&
    applied.length !== before.length &&
    isAmong(old, applied) === isAmong(planned, applied)
  )
}

/** Plan JSON writes lists and sets alike, so elements are matched by what they hold rather than by where they are. */
function elementDifferences(parent: Part, before: Json[], after: Json[], strict: boolean): Difference[] {
  const { value, unknown } = parent
  const isKnown = (index: number): boolean => !marksAny(childOf(unknown, index))
  const moved = (index: number): boolean =>
    !(index < after.length && index < before.length && isKnown(index) && sameJson(before[index], after[index]))
  const leaving = groupBy([...before.keys()].filter(moved), (index) => JSON.stringify(before[index]))
  const arriving = [...after.keys()].filter(
    (index) => moved(index) && !(isKnown(index) && leaving.get(JSON.stringify(after[index]))?.shift() !== undefined),
  )
  const gone = new Set([...leaving.values()].flat())
  if (arriving.length + gone.size === 0 || arriving.length * Math.max(before.length, after.length) > MAX_COMPARISONS) {
    return [{ ...parent, kind: marksAny(unknown) ? 'unknown' : 'changed' }]
  }

  const items = value ? itemsOf(value) : []
  const written = items.map(toJson)
  const unclaimed = new Set(items.keys())
  const differences = arriving.flatMap((index, place) => {
    const agreesOnUnknown = (item: Value | undefined): number => (item && (blankIn(item) === 'unknown') === isKnown(index) ? -1.25 : 0)
    const itemIndex = mostAlike(unclaimed, index, (each) => likeness(written[each], after[index]) + agreesOnUnknown(items[each]))
    const oldIndex = mostAlike(gone, index, (each) => likeness(before[each], after[index]))
    // With more arrivals than departures, only a close likeness or the same place makes a pair.
    const isPair =
      oldIndex !== undefined &&
      !mixesDriftAndEdit(parent, before[oldIndex], after[index]) &&
      (arriving.length - place <= gone.size || oldIndex === index || likeness(before[oldIndex], after[index]) > 0)
    if (isPair) gone.delete(oldIndex)
    if (itemIndex !== undefined) unclaimed.delete(itemIndex)
    const item = itemIndex === undefined ? (value && isBlank(value) ? value : undefined) : items[itemIndex]
    return differencesIn(partOf(parent, index, item, itemIndex, isPair ? oldIndex : -1), strict || !isPair)
  })
  const removals = [...gone].map((index): Difference => ({
    ...partOf(parent, index, value, undefined),
    kind: 'removed',
    after: undefined,
    unknown: false,
  }))
  return [...differences, ...removals]
}

export function isSet({ value }: Part): boolean {
  return value !== undefined && !isNull(value)
}

/** Compares loosely, because providers convert between strings, numbers and bools. */
export function agreesWith(value: Value | undefined, json: Json | undefined): boolean {
  if (!value || isNull(value)) return isEmpty(json)
  if (value.type === 'scalar') return json !== undefined && typeof json !== 'object' && asString(value) === textOfScalar(json)
  const count = value.type === 'map' ? value.entries.size : itemsOf(value).length
  return (
    !blankIn(value) &&
    typeof json === 'object' &&
    count === Object.keys(json ?? {}).length &&
    likeness(toJson(value), json) === likeness(json, json)
  )
}
