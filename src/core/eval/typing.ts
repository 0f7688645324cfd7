import { attachment } from '../base/attachment'
import { isNumeric } from '../base/numbers'
import { elementsOf, isBlank, type Value } from './value'

type Primitive = 'string' | 'number' | 'bool'
export type CollectionKind = 'list' | 'set' | 'map'

export type Type =
  /** `any` gives way to every other type. `opaque` is a type that only Terraform knows. */
  | { kind: Primitive | 'any' | 'opaque' }
  | { kind: CollectionKind; element: Type }
  /** `mayBeCollection`: a sibling that cannot be computed may have made a list or map of it. */
  | { kind: 'tuple' | 'object'; members: ReadonlyMap<string | number, Type>; mayBeCollection?: boolean }

export const ANY: Type = { kind: 'any' }
export const OPAQUE: Type = { kind: 'opaque' }
export const PRIMITIVE_TYPES: Record<Primitive, Type> = { string: { kind: 'string' }, number: { kind: 'number' }, bool: { kind: 'bool' } }

/** Keyed by a value's elements, so that a type follows the value through references and is dropped when they change. */
const stated = attachment<object, Type | 'structural'>()
const inferred = attachment<object, Type>()

type MaybeNull = Value & { nullType?: Type }

export const isDoubtful = (type: Type): boolean => 'members' in type && type.mayBeCollection === true

/** The list or map that a doubtful tuple or object may really be. Any other type is itself. */
export function ifCollection(type: Type): Type {
  return isDoubtful(type) ? { kind: type.kind === 'object' ? 'map' : 'list', element: OPAQUE } : type
}

/** Records a new collection's type. `structural` is a tuple or object, whose elements each have their own. */
export function withType(value: Value, type: Type | 'structural'): Value {
  const elements = elementsOf(value)
  if (elements) stated.set(elements, type)
  return value
}

export const nullOfType = (value: Value, nullType: Type): MaybeNull => ({ ...value, nullType })

/** Says what type a blank has, and leaves any other value alone. Whatever passes on a blank as another type must call it. */
export function blankOfType(value: Value, kind: Type['kind'] | undefined): Value {
  const blankType = kind === 'number' || kind === 'bool' || kind === 'any' ? kind : undefined
  return isBlank(value) && value.blankType !== blankType ? { ...value, blankType } : value
}

/** Plan JSON does not tell a list from a tuple, or a map from an object. One whose type was not stated counts as the latter. */
export function typeOf(value: MaybeNull): Type {
  if (value.type === 'scalar') {
    const kind = isNumeric(value.scalar) ? 'number' : typeof value.scalar
    return kind === 'string' || kind === 'number'
      ? PRIMITIVE_TYPES[kind]
      : kind === 'boolean'
        ? PRIMITIVE_TYPES.bool
        : (value.nullType ?? ANY)
  }
  const elements = elementsOf(value)
  if (!elements && value.type !== 'opaque') return ANY
  if (!elements) return value.blankType === 'number' || value.blankType === 'bool' ? PRIMITIVE_TYPES[value.blankType] : OPAQUE
  const known = stated.get(elements)
  if (typeof known === 'object') return known
  let type = inferred.get(elements)
  if (!type) {
    const members = new Map<string | number, Type>()
    elements.forEach((element, key) => members.set(key, typeOf(element)))
    type =
      value.type === 'set'
        ? { kind: 'set', element: commonType([...members.values()]) ?? ANY }
        : { kind: value.type === 'map' ? 'object' : 'tuple', members }
    inferred.set(elements, type)
  }
  return type
}

/** Whether `typeOf` is sure of a value and of all that it holds. */
export function hasStatedType(value: Value): boolean {
  const elements = elementsOf(value)
  if (!elements) return true
  const known = stated.get(elements)
  return known === 'structural' ? [...elements.values()].every(hasStatedType) : known !== undefined && isCertain(known)
}

const isCertain = (type: Type): boolean => type.kind !== 'opaque' && innerTypesOf(type).every(isCertain)

export function innerTypesOf(type: Type): Type[] {
  if (!('members' in type)) return 'element' in type ? [type.element] : []
  return isDoubtful(type) ? [...type.members.values(), OPAQUE] : [...type.members.values()]
}

export function isSameType(a: Type, b: Type): boolean {
  if (a === b || a.kind !== b.kind) return a === b
  if ('element' in a && 'element' in b) return isSameType(a.element, b.element)
  if (!('members' in a && 'members' in b)) return true
  if (isDoubtful(a) !== isDoubtful(b)) return false
  return a.members.size === b.members.size && [...a.members].every(([key, type]) => isSameType(type, b.members.get(key) ?? OPAQUE))
}

/** The type that all of `types` convert to, as the elements of a list and the results of a conditional must. */
export function commonType(types: Type[]): Type | undefined {
  const distinct = [...new Set(types)].filter(({ kind }) => kind !== 'any')
  if (distinct.length <= 1) return distinct[0] ?? ANY
  const doubts = distinct.some((type) => type.kind === 'opaque' || isDoubtful(type)) ? [OPAQUE] : []
  const known = distinct.filter(({ kind }) => kind !== 'opaque')
  const kinds = new Set(known.map(({ kind }) => kind))
  const isAmong = (...allowed: Type['kind'][]): boolean => [...kinds].every((kind) => allowed.includes(kind))
  if (isAmong('string', 'number', 'bool')) return kinds.has('string') ? PRIMITIVE_TYPES.string : doubts[0]
  if (!isAmong('map', 'object') && !isAmong('list', 'set', 'tuple')) return undefined

  const shapes = known.flatMap((type) => ('members' in type ? [type.members] : []))
  const keys = new Set(shapes.flatMap((members) => [...members.keys()]))
  if (shapes.length === known.length && shapes.every(({ size }) => size === keys.size)) {
    const members = new Map<string | number, Type>()
    for (const key of keys) {
      const member = commonType([...shapes.map((shape) => shape.get(key) ?? ANY), ...doubts])
      if (!member) return undefined
      members.set(key, member)
    }
    const mayBeCollection = doubts.length > 0 && commonType([...members.values()]) !== undefined
    return { kind: kinds.has('object') ? 'object' : 'tuple', members, mayBeCollection }
  }
  const element = commonType([...known.flatMap(innerTypesOf), ...doubts])
  const kind = isAmong('map', 'object') ? 'map' : kinds.has('set') && !kinds.has('list') ? 'set' : 'list'
  // Beside a set, Terraform tries one side's element type on the other instead of looking for a common one.
  const isForced = kinds.has('set') && kinds.size > 1
  if (element && isForced && known.some((type) => 'element' in type && !isSameType(type.element, element))) return OPAQUE
  return element && { kind, element }
}

export const commonElementType = (collections: Type[]): Type | undefined => commonType(collections.flatMap(innerTypesOf))
