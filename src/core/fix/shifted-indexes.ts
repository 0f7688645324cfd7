import { groupBy, uniqueBy } from '../base/collections'
import { keySuffix } from '../config/address'
import { targetOf } from '../config/target'
import type { Resource } from '../config/types'
import { asString } from '../eval/convert'
import { evaluate } from '../eval/evaluate'
import { itemsOf } from '../eval/value'
import { blockInModule } from '../eval/worlds'
import type { Facts } from '../explain/facts'
import type { GraphNode } from '../graph/types'
import { attributeOf, visit, visitAttributes, type Attribute, type Expression } from '../hcl/ast'
import { encloses, rangeOf, textOf, type Span } from '../hcl/source'
import type { Traversal } from '../hcl/traversal'
import type { InstanceChange } from '../plan/types'
import type { Move } from '../results/refactoring'
import { isEditable, replace, type TextEdit } from './edits'
import { isSameObject, movedBlocks } from './moved-blocks'
import type { FixContext, Preparation, Proposal } from './proposal'

const RULE = 'renamed-object'
const MAX_INSTANCES = 500

/** A block with `count = length(list)`, in which `keys` are the list's distinct strings. */
interface Counted {
  node: GraphNode
  resource: Resource
  count: Attribute
  list: Expression
  keys: string[]
}

function countedOf(facts: Facts, instance: InstanceChange): Counted | undefined {
  const { scope, resource } = facts.declarationOf(instance) ?? {}
  const node = facts.model.graph.byAddress.get(instance.block)
  const count = resource && attributeOf(resource.body, 'count')
  const list = count?.expression.kind === 'call' && count.expression.name === 'length' ? count.expression.args[0] : undefined
  if (!scope || !resource || !node || !count || !list || node.module.installed || !isEditable(count)) return undefined
  const value = facts.after.run(() => evaluate(list, facts.after.contextOf(scope, resource.key, resource.kind)))
  const keys = itemsOf(value).flatMap((item) => asString(item) ?? [])
  return value.type === 'list' && new Set(keys).size === value.items.length ? { node, resource, count, list, keys } : undefined
}

/** For each existing instance, the key of the element that it was made from. */
function movesOf(facts: Facts, instances: InstanceChange[], { keys }: Counted): (Move & { shifted: boolean })[] {
  const planned = instances.filter(({ after }) => after !== null)
  const moves = instances.flatMap((old) => {
    const same = old.before === null ? [] : planned.filter((fresh) => isSameObject(facts, old, fresh))
    const heir = same.length === 1 ? same[0] : same.find((fresh) => fresh === old)
    return heir ? [{ from: old.address, to: blockInModule(old) + keySuffix(keys[Number(heir.index)]), shifted: heir !== old }] : []
  })
  return uniqueBy(moves, ({ to }) => to)
}

/** Turns the block's own `count` and `count.index` into `for_each` and `each`. */
function ownEdits({ resource, count, list }: Counted): TextEdit[] {
  const isIndex = (node: Expression | undefined): boolean => node?.kind === 'get' && textOf(node) === 'count.index'
  const isList = (node: Expression | undefined): boolean => node !== undefined && textOf(node) === textOf(list)
  const elements: Span[] = []
  const indexes: Span[] = []
  visitAttributes(resource.body, ({ expression }) =>
    visit(expression, (node) => {
      const [source, key] =
        node.kind === 'index' ? [node.source, node.key] : node.kind === 'call' && node.name === 'element' ? node.args : []
      if (isList(source) && isIndex(key)) elements.push(node)
      else if (isIndex(node) && !elements.some((element) => encloses(element, node))) indexes.push(node)
    }),
  )
  const forEach = indexes.length === 0 ? `toset(${textOf(list)})` : `{ for index, key in ${textOf(list)} : key => index }`
  return [
    replace(count, `for_each = ${forEach}`),
    ...elements.map((span) => replace(span, 'each.key')),
    ...indexes.map((span) => replace(span, 'each.value')),
  ]
}

/** Other blocks keep reading the instances by position, in the list's order. */
function referenceEdits({ node, list, keys }: Counted): TextEdit[] {
  return node.dependents.flatMap(({ origins }) =>
    origins.flatMap(({ span, role }) => {
      const target = 'root' in span ? targetOf(span as Traversal) : undefined
      const [index] = target?.rest ?? []
      const key = index?.indexed ? keys[Number(index.key)] : undefined
      if (target && index && key !== undefined) return replace({ file: span.file, start: target.end, end: index.end }, keySuffix(key))
      if (!target || role === 'depends_on' || role === 'replace_triggered_by') return []
      return replace({ file: span.file, start: span.start, end: target.end }, `[for key in ${textOf(list)} : ${target.key}[key]]`)
    }),
  )
}

/** A moved block cannot fill an index that is still in use, so the block gets keys that do not shift. */
export function shiftedIndexFixes({ facts }: FixContext): Proposal[] {
  const turnover =
    facts?.pending.filter(({ index, action }) => typeof index === 'number' && (action === 'create' || action === 'delete')) ?? []
  return [...groupBy(turnover, ({ block }) => block)].flatMap(([block, [first]]): Proposal[] => {
    const instances = facts && first ? facts.instancesAt(blockInModule(first)) : []
    const mayShift = instances.length <= MAX_INSTANCES && instances.some(({ action }) => action === 'replace' || action === 'update')
    const counted = facts && first && mayShift ? countedOf(facts, first) : undefined
    const moves = facts && counted ? movesOf(facts, instances, counted) : []
    if (!facts || !first || !counted || !moves.some(({ shifted }) => shifted)) return []
    const prepare = (): Preparation | undefined => {
      const blocks = movedBlocks(facts, moves, first)
      const caveats = [`${block} gets for_each in place of count, so its instances are known by name and no longer shift.`]
      return blocks && { edits: [...ownEdits(counted), ...referenceEdits(counted), blocks], changesBehaviour: true, caveats }
    }
    const summary = `Key ${block} by name, and keep its objects with moved blocks`
    return [
      { id: `${RULE} ${block} shifted`, rule: RULE, summary, subject: block, range: rangeOf(counted.count), targets: [block], prepare },
    ]
  })
}
