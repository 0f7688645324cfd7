import { BUILT_IN_SOURCE, BUILT_IN_TYPES } from './built-in'
import { decodeBlock } from './encode'
import type { ProviderFunction, SchemaKind, Schemas } from './types'

/** One provider's stored schema. An answer is missing when there is none, or when it cannot be read at this moment. */
export interface SchemaShelf {
  version: string
  types(kind: SchemaKind): string[] | undefined
  text(kind: SchemaKind, type: string): string | undefined
}

/** Reads and parses each type when it is first asked for. `absences` says why a provider has no shelf. */
export function schemasOf(shelves: ReadonlyMap<string, SchemaShelf>, absences: ReadonlyMap<string, string> = new Map()): Schemas {
  const answers = new Map<string, unknown>()
  function remembered<Value>(key: string[], read: () => Value | undefined): Value | undefined {
    const value = (answers.get(key.join(' ')) as Value | undefined) ?? read()
    if (value !== undefined) answers.set(key.join(' '), value)
    return value
  }
  function types(source: string, kind: SchemaKind): string[] {
    if (source === BUILT_IN_SOURCE) return BUILT_IN_TYPES.filter((each) => each.kind === kind).map(({ type }) => type)
    return remembered([source, kind], () => shelves.get(source)?.types(kind)) ?? []
  }
  function parsed<Value>(source: string, kind: SchemaKind, type: string, parse: (text: string) => Value): Value | undefined {
    return remembered([source, kind, type], () => {
      const text = types(source, kind).includes(type) ? shelves.get(source)?.text(kind, type) : undefined
      return text === undefined ? undefined : parse(text)
    })
  }
  return {
    version: (source) => shelves.get(source)?.version,
    absence: (source) => absences.get(source),
    types,
    block: (source, kind, type) =>
      source === BUILT_IN_SOURCE
        ? BUILT_IN_TYPES.find((each) => each.kind === kind && each.type === type)?.schema
        : parsed(source, kind, type, decodeBlock),
    function: (source, name) => parsed(source, 'function', name, (text) => JSON.parse(text) as ProviderFunction),
  }
}

/** Such as `hashicorp/aws 6.46.0`. */
export function providerTitle(source: string, version: string | undefined): string {
  if (source === BUILT_IN_SOURCE) return 'the built-in provider'
  return [source.split('/').slice(1).join('/'), version].filter(Boolean).join(' ')
}
