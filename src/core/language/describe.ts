import type { Location } from '../base/range'
import { resourceKey } from '../config/definition'
import { providerSource } from '../config/providers'
import type { Mode, ModuleNode } from '../config/types'
import { blockTypeOf, childrenOf, type Attribute, type Block, type Body, type Expression } from '../hcl/ast'
import type { Span } from '../hcl/source'
import type { RootModel } from '../model/root-model'
import { FILE } from '../schema/language'
import { KIND_NOUNS, moduleOfFile, nestedBlockOf, schemaAt, schemaOfResource, sourceOfResource } from '../schema/lookup'
import { providerTitle } from '../schema/schemas'
import type { AttributeSchema, BlockSchema, NestedBlock, Schemas } from '../schema/types'
import { objectsIn, withJsonBlocks } from '../schema/written'

/** What a schema says of the name at a place. */
export interface Described {
  span: Span
  title: string
  description: string | undefined
  facts: Record<string, string | undefined>
}

const MODES: readonly string[] = ['resource', 'data', 'ephemeral', 'action'] satisfies Mode[]

function traits(...words: (string | false | undefined)[]): string {
  return words.filter(Boolean).join(', ')
}

function attributeTraits({ type, required, optional, computed, sensitive, writeOnly, deprecated }: AttributeSchema): string {
  const use = required ? 'required' : !optional ? 'read-only' : computed ? 'optional, or else computed' : 'optional'
  return traits(type, use, sensitive && 'sensitive', writeOnly && 'write-only', deprecated && 'deprecated')
}

function blockTraits({ minItems, maxItems, schema }: NestedBlock): string {
  const most = maxItems === undefined ? 'any number' : `at most ${maxItems}`
  return traits(minItems > 0 ? 'required' : 'optional', most, schema.deprecated && 'deprecated')
}

/** The names in a reference such as `aws_vpc.this[0].id`, with `undefined` for each index or splat. */
type Chain = (string | undefined)[]

/** `element` is the chain of what the enclosing splat ranges over. */
function chainOf(expression: Expression, element: Chain | undefined): Chain | undefined {
  if (expression.kind === 'name') return [expression.name]
  if (expression.kind === 'element') return element && [...element, undefined]
  if (expression.kind === 'splat') return chainOf(expression.each, chainOf(expression.source, element))
  const before = expression.kind === 'get' || expression.kind === 'index' ? chainOf(expression.source, element) : undefined
  return before && [...before, expression.kind === 'get' ? expression.name : undefined]
}

class Describer {
  readonly #model: RootModel
  readonly #schemas: Schemas | undefined
  readonly #filename: string
  readonly #offset: number
  readonly #module: ModuleNode

  constructor(model: RootModel, schemas: Schemas | undefined, filename: string, offset: number) {
    this.#model = model
    this.#schemas = schemas
    this.#filename = filename
    this.#offset = offset
    this.#module = moduleOfFile(model, filename) ?? model.configuration.root
  }

  inBody(written: Body, path: Block[]): Described | undefined {
    const schema = schemaAt(this.#model, this.#schemas, this.#filename, path)
    const body = schema ? withJsonBlocks(written, schema) : written
    const attribute = body.attributes.find((each) => this.#holds(each))
    if (attribute) return this.#inAttribute(attribute, schema) ?? this.#inReference(attribute.expression, path)
    const block = body.blocks.find((each) => this.#holds(each))
    if (!block || !this.#holds(block.header)) return block && this.inBody(block.body, [...path, block])
    const name = blockTypeOf(block)
    const nested = schema && nestedBlockOf(schema, name)
    const isOnKeyword = !block.file.name.endsWith('.json') && this.#offset <= block.start + block.type.length
    if (nested?.meta && !isOnKeyword && (MODES.includes(name) || name === 'provider')) return this.#ofType(block)
    if (path.length === 0 && !isOnKeyword) return undefined
    const own = isOnKeyword && block.type === 'dynamic' ? schemaAt(this.#model, this.#schemas, this.#filename, [...path, block]) : undefined
    if (own) return { span: block.header, title: 'dynamic', description: own.description, facts: {} }
    const facts = nested && schema !== FILE ? { Block: blockTraits(nested) } : {}
    return nested && { span: block.header, title: name, description: nested.schema.description, facts }
  }

  #holds({ start, end }: Span): boolean {
    return start <= this.#offset && this.#offset <= end
  }

  #ofType({ type: kind, labels: [type = '', name = ''], header }: Block): Described {
    const resource = this.#module.definition?.resources.get(resourceKey(kind as Mode, type, name))
    const source = resource
      ? sourceOfResource(this.#model, this.#module, resource)
      : providerSource(this.#model.configuration, this.#module, type)
    const schema = this.#schemas?.block(source, resource?.kind ?? 'provider', resource?.type ?? '')
    const absence = this.#schemas?.absence?.(source)
    const title = providerTitle(source, this.#schemas?.version(source))
    const what = `${schema?.deprecated ? 'a deprecated' : 'the'} ${KIND_NOUNS[resource?.kind ?? 'provider']}${resource ? ` ${type}` : ''}`
    const facts = { Schema: schema ? `${what} of ${title}` : absence && `none for ${title}. ${absence}` }
    return { span: header, title: type, description: schema?.description, facts }
  }

  #inAttribute({ name, nameSpan, expression }: Attribute, schema: BlockSchema | undefined): Described | undefined {
    const known = schema?.attributes.get(name)
    if (!known) return undefined
    if (this.#holds(nameSpan))
      return { span: nameSpan, title: name, description: known.description, facts: { Argument: attributeTraits(known) } }
    const fields = known.nested ? objectsIn(expression, known.nested.nesting).flatMap(({ body }) => body.attributes) : []
    const field = fields.find((each) => this.#holds(each))
    return field && this.#inAttribute(field, known.nested?.schema)
  }

  #inReference(expression: Expression, path: Block[], element?: Chain): Described | undefined {
    if (expression.kind === 'get') {
      const span = { file: expression.file, start: expression.end - expression.name.length, end: expression.end }
      const chain = this.#holds(span) ? chainOf(expression, element) : undefined
      if (chain) return this.#ofChain(chain, span, path)
    }
    for (const child of childrenOf(expression)) {
      const isEach = expression.kind === 'splat' && child === expression.each
      const found = this.#inReference(child, path, isEach ? chainOf(expression.source, element) : element)
      if (found) return found
    }
    return undefined
  }

  #ofChain(chain: Chain, span: Span, [top]: Block[]): Described | undefined {
    const [root] = chain
    const length = root === 'self' ? 1 : root === 'data' || root === 'ephemeral' ? 3 : 2
    const [type = '', name = ''] = top?.labels ?? []
    const key = root === 'self' && top ? resourceKey(top.type as Mode, type, name) : chain.slice(0, length).join('.')
    const resource = this.#module.definition?.resources.get(key)
    let schema = resource && schemaOfResource(this.#model, this.#schemas, this.#module, resource)
    let found: Described | undefined
    let isKeyed = false
    for (const step of chain.slice(length)) {
      // After a map, a name is one of its keys.
      if (isKeyed || step === undefined) {
        if (step !== undefined) found = undefined
        isKeyed = false
        continue
      }
      const [attribute, block] = [schema?.attributes.get(step), schema?.blocks.get(step)]
      const told = attribute ? attributeTraits(attribute) : block && `block, ${blockTraits(block)}`
      const description = attribute?.description ?? block?.schema.description
      found = told === undefined ? undefined : { span, title: step, description, facts: { [`Attribute ${step}`]: told } }
      const inner = attribute?.nested ?? block
      schema = inner?.schema
      isKeyed = inner?.nesting === 'map'
    }
    return found
  }
}

/** A block's type, an argument's name, or an attribute that a reference reads. */
export function describeAt(model: RootModel, schemas: Schemas | undefined, at: Location): Described | undefined {
  const parsed = model.parsed.get(at.filename)
  return parsed && new Describer(model, schemas, at.filename, parsed.file.offsetAt(at)).inBody(parsed.body, [])
}
