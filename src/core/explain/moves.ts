import { cached } from '../base/collections'
import { keySuffixesOf } from '../config/address'
import { endOf, movesBetween } from '../config/moves'
import { overlap, type SourceEdit } from '../edits/compare'
import { attributeOf, type Block } from '../hcl/ast'
import type { InstanceChange } from '../plan/types'
import type { Blame } from './blame'
import { editReasons } from './edit-steps'
import type { Facts } from './facts'
import type { Reason } from './reason'

function blocksMoving({ model }: Facts, { previousAddress, address }: InstanceChange): Block[] {
  return previousAddress === undefined ? [] : movesBetween(previousAddress, address, model.configuration.root).map(({ block }) => block)
}

const used = new WeakMap<Facts, Block[]>()

/** Whether an edit writes a `moved` block that the plan follows. */
export function movesAnything(facts: Facts, { span }: SourceEdit): boolean {
  const blocks = cached(used, facts, () => [...new Set(facts.plan.changes.flatMap((change) => blocksMoving(facts, change)))])
  return blocks.some((block) => overlap(span, block))
}

const givesAnotherKey = (block: Block): boolean => keySuffixesOf(endOf(block, 'from')).join() !== keySuffixesOf(endOf(block, 'to')).join()

/** The edits that wrote the `moved` blocks which give an instance another key, or take it to a block that is not there. */
export function misleadingMoves(facts: Facts, blame: Blame, change: InstanceChange, why: string, note?: string): Reason[] {
  const all = blocksMoving(facts, change)
  const blocks = facts.declarationOf(change) ? all.filter(givesAnotherKey) : all.slice(-1)
  const [last] = blocks.slice(-1)
  const verdict = last && blame.latest(({ key, span }) => /^moved\b/.test(key) && blocks.some((block) => overlap(span, block)))
  if (!last || !verdict) return []
  const to = attributeOf(last.body, 'to') ?? last.header
  // The plan itself shows the move, so the block's age casts no doubt on it.
  const certain = { ...verdict, doubt: () => undefined }
  return editReasons(facts, blame, change, certain, () => [], { why: () => why, fallback: to, spans: [to], note }, { decisive: true })
}
