import { groupBy, uniqueBy } from '../base/collections'
import { UserError } from '../base/errors'
import { keySuffix } from '../config/address'
import { blockInModule } from '../eval/worlds'
import type { Facts } from '../explain/facts'
import { attributeOf, type Attribute } from '../hcl/ast'
import { rangeOf } from '../hcl/source'
import type { InstanceChange } from '../plan/types'
import type { Move } from '../results/refactoring'
import { isEditable, type TextEdit } from './edits'
import { keyingOf } from './for-each/keying'
import { ownEdits } from './for-each/own-block'
import { readerEdits } from './for-each/readers'
import { isSameObject, movedBlocks } from './moved-blocks'
import type { FixContext, Preparation, Proposal } from './proposal'

const RULE = 'renamed-object'
const MAX_INSTANCES = 500

/** A block that is counted by a list, the keys of its instances, and the edits that give it those. */
interface Counted {
  count: Attribute
  keys: string[]
  edits: TextEdit[]
}

function countedOf(facts: Facts, instance: InstanceChange): Counted | undefined {
  const { scope, resource } = facts.declarationOf(instance) ?? {}
  const count = resource && attributeOf(resource.body, 'count')
  const definition = scope?.module.definition
  if (!scope || !resource || !definition || !count || scope.module.installed) return undefined
  try {
    const keying = keyingOf(facts.model, resource, count, [facts.after.contextOf(scope, resource.key, resource.kind)])
    if (keying.kind !== 'list') return undefined
    const edits = [...ownEdits(resource, keying), ...readerEdits(definition, resource, keying)]
    return edits.every(({ span }) => isEditable(span)) ? { count, keys: keying.keys[0] ?? [], edits } : undefined
  } catch (error) {
    if (error instanceof UserError) return undefined
    throw error
  }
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
      return blocks && { edits: [...counted.edits, blocks], changesBehaviour: true, caveats }
    }
    const summary = `Key ${block} by name, and keep its objects with moved blocks`
    return [
      { id: `${RULE} ${block} shifted`, rule: RULE, summary, subject: block, range: rangeOf(counted.count), targets: [block], prepare },
    ]
  })
}
