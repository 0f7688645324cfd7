import { UserError } from '../../base/errors'
import { attributeOf, blocksOf, ungrouped, visit, visitAttributes, type Body, type Expression } from '../../hcl/ast'
import { encloses, textOf, type Span } from '../../hcl/source'
import { findTraversals } from '../../hcl/traversal'
import { replace, type TextEdit } from '../edits'
import { keyOfBlock, ONLY_KEY, type Counted, type Keying, type ListKeying } from './keying'
import { elementName, freshName, loopOver } from './loops'

const squeezed = (text: string): string => text.replace(/\s+/g, '').replace(/^\((.*)\)$/, '$1')

/** Each `count.index`, and each lookup by it alone with the collection that it reads. */
function indexesIn(body: Body): { indexes: Span[]; lookups: { span: Span; source: string }[] } {
  const indexes: Span[] = []
  const lookups: { span: Span; source: string }[] = []
  const isIndex = (node: Expression): boolean => indexes.some((index) => encloses(index, ungrouped(node)))
  visitAttributes(body, ({ expression }) => {
    findTraversals(expression, [], ({ root, file, start, steps: [first] }) => {
      if (root === 'count' && first?.key === 'index') indexes.push({ file, start, end: first.end })
    })
    visit(expression, (node) => {
      const [source, key] =
        node.kind === 'index' ? [node.source, node.key] : node.kind === 'call' && node.name === 'element' ? node.args : []
      if (source && key && isIndex(key)) lookups.push({ span: node, source: squeezed(textOf(source)) })
    })
  })
  return { indexes, lookups }
}

/** Where Terraform allows `each.key` but not `each.value`, with the words for each place. */
function narrowPlaces({ body }: Counted): { span: Span; name: string }[] {
  const onDestroy = blocksOf(body, 'provisioner').filter((block) => {
    const when = attributeOf(block.body, 'when')
    return when && textOf(when.expression).includes('destroy')
  })
  const connections = onDestroy.length > 0 ? blocksOf(body, 'connection') : []
  const triggers = blocksOf(body, 'lifecycle').flatMap((block) => attributeOf(block.body, 'replace_triggered_by') ?? [])
  return [
    ...[...onDestroy, ...connections].map((span) => ({ span, name: 'a destroy-time provisioner' })),
    ...triggers.map((span) => ({ span, name: 'replace_triggered_by' })),
  ]
}

function listEdits(block: Counted, keying: Keying & ListKeying): TextEdit[] {
  const { list, written, step, condition, isStrings, count } = keying
  const { indexes, lookups } = indexesIn(block.body)
  const isMap = list === `keys(${written})`
  const elements = lookups.filter(({ source }) => source === squeezed(list) || source === squeezed(written))
  if (isMap && indexes.length > 0 && !lookups.some(({ source }) => source === squeezed(list) || source === squeezed(`values(${written})`)))
    throw new UserError(
      `${keyOfBlock(block)} is counted by the map ${written}, but does not read it by count.index, so its keys may not fit the instances.`,
      'Count by the list that the block reads.',
    )
  const others = indexes.filter((index) => !elements.some(({ span }) => encloses(span, index)))
  const item = elementName(keying)
  const editsFor = (forEach: string, element: string | undefined, positions: Span[]): TextEdit[] => [
    replace(count, `for_each = ${forEach}`),
    ...(element === undefined ? [] : elements.map(({ span }) => replace(span, element))),
    ...positions.map((span) => replace(span, 'each.value')),
  ]
  if (others.length > 0) {
    const index = freshName('index', condition)
    const forEach = `{ ${loopOver(keying, `${index}, ${item}`, `${item}${step} => ${index}`)} }`
    return isStrings ? editsFor(forEach, 'each.key', others) : editsFor(forEach, undefined, indexes)
  }
  if (isStrings) return editsFor(`toset(${condition === undefined ? list : `${condition} ? ${list} : []`})`, 'each.key', [])
  return editsFor(`{ ${loopOver(keying, item, `${item}${step} => ${item}`)} }`, 'each.value', [])
}

/** Turns the block's own `count` and `count.index` into `for_each` and `each`. */
export function ownEdits(block: Counted, keying: Keying): TextEdit[] {
  const { count } = keying
  const { indexes } = indexesIn(block.body)
  if (keying.kind === 'toggle')
    return [replace(count, `for_each = toset(${keying.condition} ? ["${ONLY_KEY}"] : [])`), ...indexes.map((span) => replace(span, '0'))]
  const places = narrowPlaces(block)
  const placeOf = (index: Span): string | undefined => places.find(({ span }) => encloses(span, index))?.name
  const barred = indexes.map(placeOf).find((name) => name && (keying.kind === 'list' || name === 'replace_triggered_by'))
  if (barred)
    throw new UserError(
      `${keyOfBlock(block)} uses count.index in ${barred}, where for_each cannot give the index.`,
      'Take count.index out of there first.',
    )
  if (keying.kind === 'list') return listEdits(block, keying)
  return [
    replace(count, `for_each = { for index in range(${textOf(count.expression)}) : index => index }`),
    ...indexes.map((span) => replace(span, placeOf(span) ? 'tonumber(each.key)' : 'each.value')),
  ]
}
