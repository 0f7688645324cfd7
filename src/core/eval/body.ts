import { iteratorOf } from '../config/references'
import { attributeOf, blockTypeOf, type Block, type Body } from '../hcl/ast'
import type { Span } from '../hcl/source'
import { evaluate } from './evaluate'
import { iterationsOf } from './loops'
import { bind, type Context } from './module-instance'
import { isUnordered } from './outline'
import { allOf, NO_TRACE, type Trace } from './trace'
import { blank, isBlank, list, map, shapeOf, traceOf, type Value } from './value'

const META_ARGUMENTS = new Set(['count', 'for_each', 'depends_on', 'provider', 'lifecycle', 'provisioner', 'connection'])

/** The arguments and nested block types that go to the provider. */
export function argumentNamesOf({ attributes, blocks }: Body, isTopLevel = true): string[] {
  const names = [...attributes.map(({ name }) => name), ...new Set(blocks.map(blockTypeOf))]
  return isTopLevel ? names.filter((name) => !META_ARGUMENTS.has(name)) : names
}

export function nameSpanOf(body: Body, name: string): Span | undefined {
  return attributeOf(body, name)?.nameSpan ?? body.blocks.find((block) => blockTypeOf(block) === name)?.header
}

/** One argument, or the list of all nested blocks of one type. */
export function argumentValue(body: Body, name: string, context: Context): Value | undefined {
  const attribute = attributeOf(body, name)
  if (attribute) return evaluate(attribute.expression, context)
  const blocks = body.blocks.filter((block) => blockTypeOf(block) === name)
  if (blocks.length === 0) return undefined

  const shape: Trace[] = []
  const items: Value[] = []
  let isOpaque = false
  for (const block of blocks) {
    const forEach = block.type === 'dynamic' ? attributeOf(block.body, 'for_each') : undefined
    if (!forEach) {
      items.push(blockValue(block, context))
      shape.push({ kind: 'literal', owner: context.owner, span: block.header })
      continue
    }
    const collection = evaluate(forEach.expression, context)
    if (collection.type === 'unknown') return collection
    isOpaque ||= isBlank(collection) || isUnordered(collection)
    shape.push(shapeOf(collection))
    const content = block.body.blocks.find(({ type }) => type === 'content')
    for (const { key, value } of content ? iterationsOf(collection) : []) {
      const iterator = map(
        [
          ['key', key],
          ['value', value],
        ],
        NO_TRACE,
      )
      if (content) items.push(blockValue(content, bind(context, iteratorOf(block), iterator), shapeOf(value)))
    }
  }
  return isOpaque ? blank('opaque', allOf([...shape, ...items.map(traceOf)])) : list(items, allOf(shape))
}

function blockValue(
  { body, header }: Block,
  context: Context,
  shape: Trace = { kind: 'literal', owner: context.owner, span: header },
): Value {
  const entryOf = (name: string): [string, Value] => [name, argumentValue(body, name, context) ?? blank('opaque', NO_TRACE)]
  return { ...map(argumentNamesOf(body, false).map(entryOf), shape), isBlock: true }
}
