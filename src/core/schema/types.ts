export type Nesting = 'single' | 'group' | 'list' | 'set' | 'map'

export interface AttributeSchema {
  /** As a variable would declare it, such as `list(string)`. The fields of an `object` are in `nested`. */
  type: string
  required?: boolean
  /** An attribute that is neither required nor optional can only be read. */
  optional?: boolean
  computed?: boolean
  deprecated?: boolean
  sensitive?: boolean
  writeOnly?: boolean
  /** Plain text. Many providers give none. */
  description?: string
  /** One of Terraform's own arguments, such as `count`, in a body that is otherwise a provider's or a module's. */
  meta?: boolean
  /** The fields of the object that it holds, or of each one in its collection. */
  nested?: { nesting: Nesting; schema: BlockSchema }
  /** A list or set of objects that Terraform also lets one write as blocks, with `nested.schema` as their body. */
  asBlocks?: boolean
}

export interface NestedBlock {
  nesting: Nesting
  minItems: number
  maxItems?: number
  /** What each label stands for, such as `type` and `name`. */
  labels: string[]
  meta?: boolean
  schema: BlockSchema
}

export interface BlockSchema {
  attributes: ReadonlyMap<string, AttributeSchema>
  blocks: ReadonlyMap<string, NestedBlock>
  description?: string
  deprecated?: boolean
  /** It may hold names that are not listed: `locals`, or a resource whose provider's schema is not at hand. */
  open?: boolean
  /** Terraform's own, so another release may have more names than are listed. */
  grows?: boolean
}

/** `provider` is the provider's own configuration, whose type is the empty string. */
export type SchemaKind = 'provider' | 'resource' | 'data' | 'ephemeral' | 'action' | 'function'
export type BlockKind = Exclude<SchemaKind, 'function'>

export interface ProviderFunction {
  description?: string
  parameters: { name: string; type: string; variadic?: boolean }[]
  returns: string
}

/** The schemas of the provider versions that one root has locked. `source` is a full address, as `providerSource` gives. */
export interface Schemas {
  /** Nothing when the provider's schema is not at hand. */
  version(source: string): string | undefined
  /** Why the schema of a locked provider is not at hand. */
  absence?(source: string): string | undefined
  /** Sorted. Listing them parses none. */
  types(source: string, kind: SchemaKind): readonly string[]
  /** As the provider gives it, without meta-arguments: what a reference can read. */
  block(source: string, kind: BlockKind, type: string): BlockSchema | undefined
  function(source: string, name: string): ProviderFunction | undefined
}

/** A block on the way to a body. A `Block` of the syntax tree is one. */
export interface BlockStep {
  type: string
  labels: readonly string[]
}
