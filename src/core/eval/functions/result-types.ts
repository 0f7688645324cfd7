import { toCollection, toType } from '../convert'
import {
  commonElementType,
  commonType,
  ifCollection,
  isDoubtful,
  OPAQUE,
  PRIMITIVE_TYPES,
  typeOf,
  type CollectionKind,
  type Type,
} from '../typing'
import type { Value } from '../value'

/** The type of collection that a function returns, or `undefined` when that is a tuple or object. */
type ResultType = (args: Type[]) => { kind: CollectionKind; element: Type | undefined } | undefined

const STRINGS = { kind: 'list', element: PRIMITIVE_TYPES.string } as const

/** Holds the elements of the arguments that `sources` picks, provided that each of them is of one of the kinds `from`. */
function holding(kind: CollectionKind, from?: Type['kind'][], sources = (args: Type[]): Type[] => args): ResultType {
  return (args) =>
    !from || sources(args).every((source) => from.includes(source.kind)) ? { kind, element: commonElementType(sources(args)) } : undefined
}

const first = (args: Type[]): Type[] => args.slice(0, 1)
const haveOneElementType = (args: Type[]): boolean => new Set(args.map((each) => commonElementType([each]))).size === 1

const RESULT_TYPES = new Map(
  Object.entries<ResultType>({
    split: () => STRINGS,
    compact: () => STRINGS,
    sort: () => STRINGS,
    formatlist: () => STRINGS,
    cidrsubnets: () => STRINGS,
    range: () => ({ kind: 'list', element: PRIMITIVE_TYPES.number }),
    transpose: () => ({ kind: 'map', element: STRINGS }),
    keys: (args) => (args.every((source) => source.kind === 'map') ? STRINGS : undefined),
    values: holding('list', ['map']),
    concat: holding('list', ['list']),
    slice: holding('list', ['list'], first),
    reverse: holding('list', ['list', 'set']),
    distinct: holding('list'),
    matchkeys: holding('list', undefined, first),
    zipmap: holding('map', ['list'], (args) => args.slice(1)),
    merge: (args) => (haveOneElementType(args) ? holding('map', ['map'])(args) : undefined),
    setunion: holding('set'),
    setintersection: holding('set'),
    setsubtract: holding('set'),
  }),
)

const GIVES_NUMBER = new Set('abs ceil floor index length log max min parseint pow signum sum tonumber'.split(' '))
const GIVES_BOOL = new Set('alltrue anytrue can contains endswith fileexists issensitive startswith strcontains tobool'.split(' '))

export const primitiveResultOf = (name: string): 'number' | 'bool' | undefined =>
  GIVES_NUMBER.has(name) ? 'number' : GIVES_BOOL.has(name) ? 'bool' : undefined

/** Gives a function's result its type, which even an empty collection forces on those that it is combined with. */
export function withResultType(name: string, args: Value[], result: Value): Value {
  const resultType = RESULT_TYPES.get(name)
  if (!resultType || !('items' in result || result.type === 'map')) return result
  const types = args.map(typeOf)
  const type = resultType(types)
  if (type) return type.element ? toCollection(result, type.kind, type.element) : result
  const mayBeCollection = types.some(isDoubtful) && resultType(types.map(ifCollection)) !== undefined
  return mayBeCollection ? toType(result, commonType([typeOf(result), OPAQUE]) ?? OPAQUE) : result
}
