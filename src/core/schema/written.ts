import { ungrouped, type Attribute, type Block, type Body, type Expression } from '../hcl/ast'
import { spanning } from '../hcl/source'
import { nestedBlockOf } from './lookup'
import type { BlockSchema, Nesting } from './types'

/** An object that is written out, read as a body. It is `partial` when a key is computed. */
export interface WrittenObject {
  expression: Expression
  body: Body
  partial: boolean
}

/** The objects that are written out in a value with this nesting. */
export function objectsIn(written: Expression, nesting: Nesting): WrittenObject[] {
  const expression = ungrouped(written)
  if (nesting === 'list' || nesting === 'set')
    return expression.kind === 'tuple' ? expression.items.flatMap((item) => objectsIn(item, 'single')) : []
  if (expression.kind !== 'object') return []
  if (nesting === 'map') return expression.items.flatMap(({ value }) => objectsIn(value, 'single'))
  const attributes = expression.items.flatMap(({ key, value }): Attribute[] =>
    key.kind === 'literal' ? [{ ...spanning(key, value), name: String(key.value), nameSpan: key, expression: value }] : [],
  )
  return [{ expression, body: { attributes, blocks: [] }, partial: attributes.length < expression.items.length }]
}

export function isJson({ file }: Attribute | Block): boolean {
  return file.name.endsWith('.json')
}

function blocksIn({ name: type, nameSpan, expression }: Attribute, labelCount: number, labels: string[] = []): Block[] {
  const objects = objectsIn(expression, expression.kind === 'tuple' ? 'list' : 'single')
  return objects.flatMap(({ expression: object, body }): Block[] => {
    const attributes = body.attributes.filter(({ name }) => name !== '//')
    if (labels.length === labelCount)
      return [{ ...spanning(nameSpan, object), type, labels, header: nameSpan, body: { attributes, blocks: [] } }]
    return attributes.flatMap((label) => blocksIn({ ...label, name: type }, labelCount, [...labels, label.name]))
  })
}

/** In JSON, only the schema tells a provider's nested block from an argument that holds an object. */
export function withJsonBlocks(body: Body, schema: BlockSchema): Body {
  const labelCountOf = (attribute: Attribute): number | undefined => {
    if (!isJson(attribute) || schema.attributes.has(attribute.name)) return undefined
    return attribute.name === 'dynamic' && !schema.open ? 1 : nestedBlockOf(schema, attribute.name)?.labels.length
  }
  const attributes: Attribute[] = []
  const blocks = [...body.blocks]
  for (const attribute of body.attributes) {
    const labelCount = labelCountOf(attribute)
    if (labelCount === undefined) attributes.push(attribute)
    else blocks.push(...blocksIn(attribute, labelCount))
  }
  return { attributes, blocks }
}
