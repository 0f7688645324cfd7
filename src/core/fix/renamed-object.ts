import { groupBy, uniqueBy } from '../base/collections'
import { plural } from '../base/words'
import { beginningsOf, callsIn, keySuffix } from '../config/address'
import { blockInModule } from '../eval/worlds'
import type { Facts } from '../explain/facts'
import { rangeOf } from '../hcl/source'
import type { InstanceChange } from '../plan/types'
import type { Move } from '../results/refactoring'
import { isSameObject, movedBlocks } from './moved-blocks'
import type { FixContext, Proposal } from './proposal'

const RULE = 'renamed-object'
/** Comparing each deletion with each creation of its type is kept to plans of ordinary size. */
const MAX_COMPARISONS = 250_000

interface Pair {
  old: InstanceChange
  fresh: InstanceChange
}

const typeOf = ({ key }: InstanceChange): string => key.slice(0, key.indexOf('.'))
const only = <Item>(items: Item[]): Item | undefined => (items.length === 1 ? items[0] : undefined)

/** Matches each deletion to the one creation that is the same object. An ambiguous match is left alone. */
function pairsOf(facts: Facts): Pair[] {
  const byType = (action: string): Map<string, InstanceChange[]> =>
    groupBy(
      facts.pending.filter((change) => change.action === action && !change.deposed),
      typeOf,
    )
  const creations = byType('create')
  return [...byType('delete')].flatMap(([type, deleted]) => {
    const created = creations.get(type) ?? []
    if (deleted.length * created.length > MAX_COMPARISONS) return []
    const pairs = deleted.flatMap((old): Pair[] => {
      const same = created.filter((fresh) => isSameObject(facts, old, fresh))
      const inBlock = (changes: InstanceChange[]): InstanceChange[] => changes.filter((each) => blockInModule(each) === blockInModule(old))
      // A key that is renamed often renames the object too, so a lone swap within a block counts without equal values.
      const fresh =
        only(same) ??
        only(same.filter(({ key, index }) => key === old.key && index === old.index)) ??
        only(same.filter(({ module, index }) => module === old.module && index === old.index)) ??
        (only(inBlock(deleted)) && only(inBlock(created)))
      return fresh ? [{ old, fresh }] : []
    })
    return [...groupBy(pairs, ({ fresh }) => fresh).values()].flatMap((rivals) => only(rivals) ?? [])
  })
}

/** The widest move that a pair implies: of a module, else of a block, else of the instance. */
function widestMove({ old, fresh }: Pair, existing: Set<string>): Move {
  const partsOf = ({ module, key, index }: InstanceChange): string[] => [
    ...callsIn(module).flatMap((call) => [`.module.${call.name}`, keySuffix(call.key)]),
    `.${key}`,
    keySuffix(index),
  ]
  const [from, to] = [partsOf(old), partsOf(fresh)]
  const move = (dropped: number): Move => ({
    from: from
      .slice(0, from.length - dropped)
      .join('')
      .slice(1),
    to: to
      .slice(0, to.length - dropped)
      .join('')
      .slice(1),
  })
  let shared = 0
  while (
    shared < Math.min(from.length, to.length) - 1 &&
    from.at(-1 - shared) === to.at(-1 - shared) &&
    !existing.has(move(shared + 1).from)
  )
    shared++
  return move(shared)
}

/** Every address, and every beginning of one, that the plan keeps. */
function keptAddresses({ plan }: Facts): Set<string> {
  const kept = plan.changes.filter(({ action }) => action !== 'delete').map(({ address }) => address)
  return new Set(kept.flatMap(beginningsOf))
}

export function renamedObjectFixes({ facts }: FixContext): Proposal[] {
  const pairs = facts ? pairsOf(facts) : []
  if (!facts || pairs.length === 0) return []
  const existing = keptAddresses(facts)
  const moved = pairs.map((pair) => ({ ...pair, move: widestMove(pair, existing) }))
  const groups = groupBy(moved, ({ fresh, move }) =>
    fresh.address.startsWith(move.to) && move.to.length <= fresh.module.length ? move.to : fresh.block,
  )
  return [...groups].flatMap(([subject, group]): Proposal[] => {
    const moves = uniqueBy(
      group.map(({ move }) => move),
      ({ from }) => from,
    )
    const [{ fresh, move } = { fresh: undefined, move: undefined }] = group
    const header = fresh && facts.declarationOf(fresh)?.resource.header
    if (!fresh) return []
    const prepare = (): ReturnType<Proposal['prepare']> => {
      const edit = movedBlocks(facts, moves, fresh)
      return (
        edit && {
          edits: [edit],
          changesBehaviour: !group.every((pair) => isSameObject(facts, pair.old, pair.fresh)),
          caveats: ['The existing objects are kept under their new addresses. Check that they really are the same ones.'],
        }
      )
    }
    const summary =
      moves.length === 1 ? `Move ${move.from} to ${move.to}` : `Keep ${plural(group.length, 'object')} of ${subject} with moved blocks`
    const targets = [...new Set(group.flatMap((pair) => [pair.old.block, pair.fresh.block]))]
    return [{ id: `${RULE} ${subject}`, rule: RULE, summary, subject, range: header && rangeOf(header), targets, prepare }]
  })
}
