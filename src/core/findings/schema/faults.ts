import { distance } from 'fastest-levenshtein'
import { blockTypeOf, type Attribute, type Block, type Body, type Expression } from '../../hcl/ast'
import type { Span } from '../../hcl/source'
import { nestedBlockOf } from '../../schema/lookup'
import type { AttributeSchema, BlockSchema } from '../../schema/types'
import { isJson, objectsIn, withJsonBlocks } from '../../schema/written'

/** `names` are the nested blocks and arguments that lead to it. `isOwn` says that its rules are Terraform's, not a provider's or a module's. */
interface Place {
  names: string[]
  isOwn: boolean
}

/** One way in which a body departs from its schema. */
export type Fault = { span: Span; within: Place } & (
  | { kind: 'unknown-argument' | 'unknown-block' | 'unknown-field'; name: string; candidates: string[] }
  | { kind: 'is-block' | 'is-argument' | 'read-only'; name: string }
  | { kind: 'deprecated'; name: string; description: string | undefined }
  | { kind: 'missing'; arguments: string[]; blocks: string[] }
)

export interface Site {
  /** The blocks that lead to the body, outermost first. */
  path: Block[]
  /** The schema of the body at the end of a path. */
  schemaOf(path: Block[]): BlockSchema | undefined
  /** Whether all that it sets is known, so that the rest is missing. */
  isWhole: boolean
}

/** Terraform's own lists grow with each release, so there a name is wrong only when it all but spells a known one. */
function isWrong(name: string, candidates: string[], { open, grows }: BlockSchema): boolean {
  return !open && (!grows || candidates.some((candidate) => distance(name, candidate) <= (candidate.length > 4 ? 2 : 1)))
}

const NEVER_NULL = new Set<Expression['kind']>(['literal', 'template', 'tuple', 'object', 'for'])

const isSettable = ({ required, optional }: AttributeSchema): boolean => required === true || optional === true

/** The names that could stand in place of a wrong one. */
function unusedNames({ attributes, blocks }: BlockSchema, body: Body): string[] {
  const set = new Set(body.attributes.map(({ name }) => name))
  return [...[...attributes].flatMap(([name, each]) => (isSettable(each) && !set.has(name) ? name : [])), ...blocks.keys()]
}

function* missingFrom(body: Body, schema: BlockSchema, span: Span, within: Place): Generator<Fault> {
  const written = new Set([...body.attributes.map(({ name }) => name), ...body.blocks.map(blockTypeOf)])
  // A block named _ holds the arguments whose names Terraform would take for its own.
  if (written.has('_')) return
  const names = [...schema.attributes].flatMap(([name, { required }]) => (required && !written.has(name) ? name : []))
  const blocks = [...schema.blocks].flatMap(([name, { minItems }]) => (minItems > 0 && !written.has(name) ? name : []))
  if (names.length + blocks.length > 0) yield { kind: 'missing', span, within, arguments: names, blocks }
}

function* argumentFaults(attribute: Attribute, known: AttributeSchema, within: Place, isWhole: boolean): Generator<Fault> {
  const { name, nameSpan: span, expression } = attribute
  if (expression.kind === 'literal' && expression.value === null) return
  if (!isSettable(known)) {
    // Terraform accepts null there, which is all that some modules ever pass.
    if (NEVER_NULL.has(expression.kind)) yield { kind: 'read-only', name, span, within }
    return
  }
  if (known.deprecated) yield { kind: 'deprecated', name, span, within, description: known.description }
  if (!known.nested) return
  const { nesting, schema } = known.nested
  const inner = { ...within, names: [...within.names, name] }
  for (const { expression: object, body, partial } of objectsIn(expression, nesting)) {
    for (const field of body.attributes) {
      const fieldSchema = schema.attributes.get(field.name)
      if (fieldSchema) yield* argumentFaults(field, fieldSchema, inner, isWhole)
      else if (field.name !== '//')
        yield { kind: 'unknown-field', name: field.name, span: field.nameSpan, within: inner, candidates: unusedNames(schema, body) }
    }
    if (isWhole && !partial) yield* missingFrom(body, schema, { file: object.file, start: object.start, end: object.start + 1 }, inner)
  }
}

/** What is wrong in the body of the last block of a site's path, and in all that it holds. */
export function* faultsIn(written: Body, site: Site): Generator<Fault> {
  const { path, isWhole } = site
  const [owner, schema] = [path.at(-1), site.schemaOf(path)]
  if (!owner || !schema) return
  const names = path.slice(1).flatMap((block, index) => (path[index]?.type === 'dynamic' ? [] : blockTypeOf(block)))
  const within = { names, isOwn: schema.grows === true }
  const body = withJsonBlocks(written, schema)
  for (const attribute of body.attributes) {
    const { name, nameSpan: span } = attribute
    const known = schema.attributes.get(name)
    if (known) yield* argumentFaults(attribute, known, known.meta ? { names, isOwn: true } : within, isWhole)
    else if (schema.blocks.has(name)) yield { kind: 'is-block', name, span, within }
    else if (!schema.open && name !== '_') {
      const candidates = unusedNames(schema, body)
      if (isWrong(name, candidates, schema)) yield { kind: 'unknown-argument', name, span, within, candidates }
    }
  }
  for (const block of body.blocks) {
    const [name, span] = [blockTypeOf(block), block.header]
    const nested = nestedBlockOf(schema, name)
    if (nested) {
      const { deprecated, description } = nested.schema
      // The content of a dynamic block has the schema of the block that it makes.
      if (deprecated && owner.type !== 'dynamic') yield { kind: 'deprecated', name, span, within, description }
      yield* faultsIn(block.body, { ...site, path: [...path, block] })
    } else if (schema.attributes.has(name)) {
      if (!isJson(block) && !schema.open) yield { kind: 'is-argument', name, span, within }
    } else if (name !== '_' && name !== '') {
      const candidates = unusedNames(schema, body)
      if (isWrong(name, candidates, schema)) yield { kind: 'unknown-block', name, span, within, candidates }
    }
  }
  // JSON's null and [] stand for no block, but what else stands there is Terraform's to judge.
  if (isWhole) yield* missingFrom({ attributes: written.attributes, blocks: body.blocks }, schema, owner.header, within)
}
