import { asString, toPrimitive } from '../convert'
import { allOf } from '../trace'
import { ifCollection, typeOf } from '../typing'
import {
  blank,
  blankFrom,
  chosenBy,
  elementOf,
  entriesOf,
  isBlank,
  isNull,
  itemsOf,
  keyed,
  keyValue,
  list,
  map,
  remarked,
  shapeOf,
  traceOf,
  type Value,
} from '../value'
import { blockedBy, failure, isSequence, listFrom } from './structure'
import type { StructuralFunction } from './types'

function merge(...maps: Value[]): Value {
  const blocked = blockedBy(maps)
  if (blocked) return blocked
  if (maps.some((each) => each.type !== 'map' && !isNull(each))) return failure(...maps)
  const entries = new Map<string, Value>()
  for (const each of maps) {
    for (const [key, entry] of entriesOf(each)) {
      const lost = entries.get(key)
      entries.set(key, keyed(lost ? remarked(entry, { kind: 'overrides', lost }) : entry, keyValue(each, key, entry).trace))
    }
  }
  return map(entries, allOf(maps.map(shapeOf)))
}

/** A map's default takes the type of its elements, whether it is needed or not. An object's stays as it is. */
function asElementOf(source: Value, fallback: Value): Value {
  const type = ifCollection(typeOf(source))
  const kind = type.kind === 'map' ? type.element.kind : undefined
  if (kind === 'opaque' && !isBlank(fallback)) return blank('opaque', traceOf(fallback))
  return kind === 'string' || kind === 'number' || kind === 'bool' ? toPrimitive(fallback, kind) : fallback
}

function lookup(source: Value, key: Value, ...given: Value[]): Value {
  const fallback = given.map((each) => asElementOf(source, each))
  if (fallback[0]?.type === 'error') return fallback[0]
  const blocked = blockedBy([source, key], [source, ...fallback])
  if (blocked) return blocked.type === 'opaque' ? chosenBy(blocked, shapeOf(key)) : blocked
  const name = asString(key)
  if (source.type !== 'map' || name === undefined || fallback.length > 1) return failure(source, key)
  const alternatives = (): Value[] => [source, ...fallback]
  const found = elementOf(source, name)
  if (found) return chosenBy(found, shapeOf(key), alternatives)
  return fallback[0] ? chosenBy(fallback[0], allOf([shapeOf(key), shapeOf(source)]), alternatives) : failure(source, key)
}

function keys(source: Value): Value {
  if (source.type !== 'map') return blockedBy([source]) ?? failure(source)
  return listFrom(
    entriesOf(source).map(([key, entry]) => keyValue(source, key, entry)),
    [source],
  )
}

function values(source: Value): Value {
  return source.type === 'map' ? listFrom(itemsOf(source), [source]) : (blockedBy([source]) ?? failure(source))
}

function zipmap(keyList: Value, valueList: Value): Value {
  const names = itemsOf(keyList)
  const blocked = blockedBy([keyList, valueList, ...names], [keyList, valueList])
  if (blocked) return blocked
  const items = itemsOf(valueList)
  if (!isSequence(keyList) || valueList.type !== 'list' || names.length !== items.length) return failure(keyList, valueList)
  const entries = new Map<string, Value>()
  for (const [index, name] of names.entries()) {
    const [key, item] = [asString(name), items[index]]
    if (key === undefined || !item) return failure(name)
    entries.set(key, keyed(item, shapeOf(name)))
  }
  return map(entries, allOf([keyList, ...names].map(shapeOf)))
}

function transpose(source: Value): Value {
  const blanked = blankFrom([source])
  if (blanked) return blanked
  if (source.type !== 'map' || !itemsOf(source).every(isSequence)) return failure(source)
  const groups = new Map<string, { members: Value[]; keys: Value[] }>()
  for (const [key, entry] of entriesOf(source)) {
    for (const member of itemsOf(entry)) {
      const name = asString(member)
      if (name === undefined) return failure(member)
      const group = groups.get(name) ?? { members: [], keys: [] }
      groups.set(name, group)
      group.members.push(toPrimitive(member, 'string'))
      group.keys.push(chosenBy(keyValue(source, key, entry), shapeOf(member)))
    }
  }
  const shape = allOf([source, ...itemsOf(source), ...itemsOf(source).flatMap(itemsOf)].map(shapeOf))
  return map(
    Array.from(groups, ([name, group]) => [name, keyed(list(group.keys, shape), allOf(group.members.map(shapeOf)))]),
    shape,
  )
}

export const MAP_FUNCTIONS: Record<string, StructuralFunction> = { merge, lookup, keys, values, zipmap, transpose }
