import { childOf, sameJson, type Json, type Mask, type Path } from '../base/json'
import { isNumeric } from '../base/numbers'
import { asBool, asNumber, asString } from '../eval/convert'
import { isRefinable } from '../eval/marks'
import type { Trace } from '../eval/trace'
import { blankIn, entriesOf, isBlank, isNull, itemsOf, list, shapeOf, toJson, type Value } from '../eval/value'
import { gives } from '../explain/prints'
import { fieldsOf } from './outcome'

/** One part of an argument that is not what the state holds. */
export interface Departure {
  path: Path
  trace: Trace
  /** `unsure` where it cannot be computed, or where a provider may take it for the same. */
  kind: 'different' | 'unknown' | 'unsure'
}

/** An argument's value as a plan would hold it. */
export interface Draft {
  after: Json
  unknown: Mask
}

/** Providers pass over case, punctuation and order in many texts, and take `14` for `14.7`, or the code `6` for the name `tcp`. */
function mayMeanTheSame(text: string, state: Json | undefined): boolean {
  if (typeof state !== 'string') return false
  const words = (each: string): string => [...new Set(each.toLowerCase().match(/[\p{L}\p{N}*]+/gu))].sort().join()
  const isShortFor = (short: string, long: string): boolean =>
    long.startsWith(`${short}.`) || long.endsWith(`/${short}`) || long.endsWith(`:${short}`)
  const isCodeFor = (code: string, name: string): boolean => /^-?\d+$/.test(code) && /^[a-z][\w-]*$/i.test(name)
  const isDocument = /^\s*[[{]/.test(text)
  const plain = (each: string): string => each.toLowerCase().replace(/\s+|\.$/g, '')
  return (
    text === '' ||
    isCodeFor(text, state) ||
    isCodeFor(state, text) ||
    (isDocument ? words(text) === words(state) : plain(text) === plain(state) || isShortFor(text, state) || isShortFor(state, text))
  )
}

function inTypeOf(state: Json | undefined, value: Value): Json {
  const converted =
    typeof state === 'string'
      ? asString(value)
      : typeof state === 'boolean'
        ? asBool(value)
        : isNumeric(state)
          ? asNumber(value)
          : undefined
  return converted ?? toJson(value)
}

/**
 * Lays a value over what the state holds, and lists where they part. A `verbatim` value is stored as it is given. Any other is converted,
 * reordered and filled in by its provider, so the state's own form is kept wherever the value gives it.
 */
export function draftOf(value: Value, state: Json | undefined, path: Path, verbatim: boolean, departures: Departure[]): Draft {
  const depart = (kind: Departure['kind'], trace = shapeOf(value), at = path): void => void departures.push({ path: at, trace, kind })
  if (isBlank(value)) {
    depart(value.type === 'unknown' && !isRefinable(value) ? 'unknown' : 'unsure')
    return { after: null, unknown: true }
  }
  if (!blankIn(value) && (verbatim ? sameJson(toJson(value), state ?? null) : gives(value, state)))
    return { after: state ?? null, unknown: false }
  if (value.type === 'scalar') {
    depart(verbatim || !(isNull(value) || mayMeanTheSame(asString(value) ?? '', state)) ? 'different' : 'unsure')
    return { after: verbatim ? value.scalar : inTypeOf(state, value), unknown: false }
  }
  const isObject = typeof state === 'object' && state !== null && !Array.isArray(state)
  const items = itemsOf(value)
  // A provider may store a single block as an object, and JSON syntax may write one so.
  if (!verbatim && value.type === 'map' && Array.isArray(state)) return draftOf(list([value], value.trace), state, path, false, departures)
  if (!verbatim && value.type === 'list' && isObject && items[0]) return draftOf(items[0], state, path, false, departures)

  if (value.type === 'map') {
    const [after, unknown] = [value.isBlock ? fieldsOf(state) : {}, fieldsOf(null)]
    const lost = value.isBlock ? [] : Object.keys(fieldsOf(state)).filter((key) => !value.entries.has(key))
    if (lost.length > 0 || (verbatim && !isObject)) depart('different')
    for (const [key, entry] of entriesOf(value)) {
      if (!verbatim && isNull(entry) && (value.isBlock || childOf(state, key) === undefined)) continue
      if (!value.isBlock && childOf(state, key) === undefined) depart('different', entry.keyTrace ?? shapeOf(value), [...path, key])
      const draft = draftOf(entry, childOf(state, key), [...path, key], verbatim, departures)
      after[key] = draft.after
      unknown[key] = draft.unknown ?? false
    }
    return { after, unknown }
  }

  const held = Array.isArray(state) ? state : []
  const unclaimed = new Set(held.keys())
  const matchOf = (item: Value): number | undefined => {
    const found = verbatim || blankIn(item) ? undefined : [...unclaimed].find((index) => gives(item, held[index]))
    unclaimed.delete(found ?? -1)
    return found
  }
  const matches = items.map(matchOf)
  const drafts = items.map((item, index): Draft => {
    // A set drops a repeat.
    if (!verbatim && matches[index] === undefined && !blankIn(item) && held.some((each) => gives(item, each))) {
      depart('unsure', shapeOf(item))
      return { after: toJson(item), unknown: false }
    }
    const [first] = unclaimed
    const match = matches[index] ?? (verbatim ? index : unclaimed.has(index) ? index : first)
    unclaimed.delete(match ?? -1)
    if (match === undefined || match >= held.length) depart('different')
    return draftOf(item, held[match ?? -1], [...path, index], verbatim, departures)
  })
  // An empty list leaves some attributes to their provider.
  if (unclaimed.size > 0 || (verbatim && !Array.isArray(state))) depart(verbatim || items.length > 0 ? 'different' : 'unsure')
  return { after: drafts.map(({ after }) => after), unknown: drafts.map(({ unknown }) => unknown ?? false) }
}
