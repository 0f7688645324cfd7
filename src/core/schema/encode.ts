import { cached } from '../base/collections'
import type { AttributeSchema, BlockSchema, NestedBlock, Nesting, ProviderFunction, SchemaKind } from './types'

type WireType = string | ['list' | 'set' | 'map', WireType] | ['object', Record<string, WireType>] | ['tuple', WireType[]]

interface WireAttribute extends Pick<AttributeSchema, 'required' | 'optional' | 'computed' | 'deprecated' | 'sensitive' | 'description'> {
  type?: WireType
  nested_type?: WireBlock & { nesting_mode: Nesting }
  write_only?: boolean
}

interface WireBlock extends Pick<BlockSchema, 'description' | 'deprecated'> {
  attributes?: Record<string, WireAttribute>
  block_types?: Record<string, { nesting_mode: Nesting; min_items?: number; max_items?: number; block: WireBlock }>
}

interface WireFunction {
  summary?: string
  description?: string
  return_type: WireType
  parameters?: { name: string; type: WireType }[]
  variadic_parameter?: { name: string; type: WireType }
}

const SECTIONS = {
  resource: 'resource_schemas',
  data: 'data_source_schemas',
  ephemeral: 'ephemeral_resource_schemas',
  action: 'action_schemas',
} as const

type WireProvider = Partial<Record<(typeof SECTIONS)[keyof typeof SECTIONS], Record<string, { block?: WireBlock }>>> & {
  provider?: { block?: WireBlock }
  functions?: Record<string, WireFunction>
}

/** A body whose nested bodies are given by their places in a list, always earlier ones. */
interface FlatBody extends Pick<BlockSchema, 'description' | 'deprecated'> {
  attributes: [string, Omit<AttributeSchema, 'nested'> & { nested?: { nesting: Nesting; body: number } }][]
  blocks: [string, Pick<NestedBlock, 'nesting' | 'minItems' | 'maxItems'> & { body: number }][]
}

/** One type of a provider, in the form in which it is stored. */
export interface SchemaEntry {
  kind: SchemaKind
  type: string
  text: string
}

function typeName(type: WireType): string {
  if (typeof type === 'string') return type === 'dynamic' ? 'any' : type
  return type[0] === 'object' || type[0] === 'tuple' ? type[0] : `${type[0]}(${typeName(type[1])})`
}

function objectIn(type: WireType): { nesting: Nesting; fields: Record<string, WireType> } | undefined {
  if (typeof type === 'string' || type[0] === 'tuple') return undefined
  if (type[0] === 'object') return { nesting: 'single', fields: type[1] }
  const element = objectIn(type[1])
  return element?.nesting === 'single' ? { nesting: type[0], fields: element.fields } : undefined
}

/** Equal bodies are listed once: one rule of AWS's firewall repeats a few dozen of them over 4 MB. */
function encodeBlock(top: WireBlock): string {
  const places = new Map<string, number>()
  function attributeOf(wire: WireAttribute): FlatBody['attributes'][number][1] {
    const { type = 'dynamic', nested_type: inner, required, optional, computed, deprecated, sensitive, description } = wire
    const common = { required, optional, computed, deprecated, sensitive, description, writeOnly: wire.write_only }
    if (inner) {
      const nesting = inner.nesting_mode
      return { ...common, type: nesting === 'single' ? 'object' : `${nesting}(object)`, nested: { nesting, body: place(inner) } }
    }
    const object = objectIn(type)
    if (!object) return { ...common, type: typeName(type) }
    const isSettable = required || optional
    const fields = Object.entries(object.fields).map(([name, field]): [string, WireAttribute] => [
      name,
      isSettable ? { type: field, optional: true } : { type: field, computed: true },
    ])
    const nested = { nesting: object.nesting, body: place({ attributes: Object.fromEntries(fields) }) }
    return { ...common, type: typeName(type), nested, asBlocks: isSettable && ['list', 'set'].includes(object.nesting) }
  }
  function place({ attributes = {}, block_types: blocks = {}, description, deprecated }: WireBlock): number {
    const flat: FlatBody = {
      description,
      deprecated,
      attributes: Object.entries(attributes).map(([name, attribute]) => [name, attributeOf(attribute)]),
      blocks: Object.entries(blocks).map(([name, { nesting_mode: nesting, min_items: minItems = 0, max_items: maxItems, block }]) => [
        name,
        { nesting, minItems, maxItems: nesting === 'single' || nesting === 'group' ? 1 : maxItems, body: place(block) },
      ]),
    }
    return cached(places, JSON.stringify(flat), () => places.size)
  }
  place(top)
  return `[${[...places.keys()].join()}]`
}

export function decodeBlock(text: string): BlockSchema | undefined {
  const bodies: BlockSchema[] = []
  for (const { attributes, blocks, ...rest } of JSON.parse(text) as FlatBody[]) {
    const at = (place: number): BlockSchema => bodies[place] as BlockSchema
    bodies.push({
      ...rest,
      attributes: new Map(
        attributes.map(([name, { nested, ...attribute }]) => [
          name,
          nested ? { ...attribute, nested: { nesting: nested.nesting, schema: at(nested.body) } } : attribute,
        ]),
      ),
      blocks: new Map(
        blocks.map(([name, { body, ...block }]) => [name, { ...block, labels: block.nesting === 'map' ? ['key'] : [], schema: at(body) }]),
      ),
    })
  }
  return bodies.at(-1)
}

function functionOf({
  summary,
  description,
  parameters = [],
  variadic_parameter: rest,
  return_type: returns,
}: WireFunction): ProviderFunction {
  return {
    description: description ?? summary,
    parameters: [
      ...parameters.map(({ name, type }) => ({ name, type: typeName(type) })),
      ...(rest ? [{ name: rest.name, type: typeName(rest.type), variadic: true }] : []),
    ],
    returns: typeName(returns),
  }
}

/** Takes one provider out of what `providers schema -json` prints. Throws when it is not there. */
export function encodeProvider(json: string, source: string): SchemaEntry[] {
  const printed = JSON.parse(json) as { format_version?: string; provider_schemas?: Record<string, WireProvider> }
  if (!/^[01]\./.test(printed.format_version ?? '')) throw new Error('Its schema is in a format that this Whyform does not know')
  const provider = printed.provider_schemas?.[source]
  if (!provider) throw new Error('It gave no schema')
  return [
    { kind: 'provider', type: '', text: encodeBlock(provider.provider?.block ?? {}) },
    ...Object.entries(SECTIONS).flatMap(([kind, section]) =>
      Object.entries(provider[section] ?? {}).map(([type, { block = {} }]) => ({
        kind: kind as SchemaKind,
        type,
        text: encodeBlock(block),
      })),
    ),
    ...Object.entries(provider.functions ?? {}).map(([type, wire]): SchemaEntry => ({
      kind: 'function',
      type,
      text: JSON.stringify(functionOf(wire)),
    })),
  ]
}
