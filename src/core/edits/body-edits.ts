import { blockTypeOf, type Attribute, type Block, type Body } from '../hcl/ast'
import type { Span } from '../hcl/source'
import { align } from './align'
import { expressionEdits } from './expression-edits'
import { blockFormOf } from './forms'
import { listEdits, pairByName, replaced, stepInto, within, type Pair, type SyntaxEdit } from './pair'

export function attributeEdits(pair: Pair<Attribute>): SyntaxEdit[] {
  return expressionEdits(
    within(
      pair,
      ({ expression }) => expression,
      (attribute, expression) => ({ ...attribute, expression }),
    ),
  )
}

export function blockEdits(pair: Pair<Block>): SyntaxEdit[] {
  return bodyEdits(
    within(
      pair,
      ({ body }) => body,
      (block, body) => ({ ...block, body }),
    ),
    pair.now,
  )
}

/** Arguments are paired by name, and nested blocks by what they hold, among those of one type. */
export function bodyEdits(pair: Pair<Body>, holder: Span): SyntaxEdit[] {
  const attributes = within(
    pair,
    (body) => body.attributes,
    (body, given) => ({ ...body, attributes: given }),
  )
  const names = (side: Attribute[]): string[] => side.map(({ name }) => name)
  const isRekeyed = (old: number, now: number): boolean =>
    [attributes.old[old], attributes.now[now]].every((each) => each?.name === 'count' || each?.name === 'for_each')
  const own = listEdits(attributes, pairByName(names(attributes.old), names(attributes.now), isRekeyed), {
    keyOf: ({ name }) => stepInto(pair.key, name),
    descend: (each) => (each.old.name === each.now.name ? attributeEdits(each) : [replaced({ ...each, key: pair.key })]),
    holder,
    isOrdered: false,
  })
  const kindOf = ({ type, labels }: Block): string => [type, ...labels].join(' ')
  const nested = [...new Set([...pair.old.blocks, ...pair.now.blocks].map(kindOf))].flatMap((kind) => {
    const blocks = within(
      pair,
      (body) => body.blocks.filter((block) => kindOf(block) === kind),
      (body, given) => ({ ...body, blocks: [...body.blocks.filter((block) => kindOf(block) !== kind), ...given] }),
    )
    const keyOf = (block: Block, index: number | undefined): string =>
      block.type === 'content'
        ? pair.key
        : stepInto(pair.key, blockTypeOf(block)) + (index !== undefined && blocks.now.length > 1 ? `[${index}]` : '')
    const pairings = align(
      blocks.old.map((block) => pair.follow(blockFormOf(block))),
      blocks.now.map(blockFormOf),
    )
    return listEdits(blocks, pairings, { keyOf, descend: blockEdits, holder, isOrdered: false })
  })
  return [...own, ...nested]
}
