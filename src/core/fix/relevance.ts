import { blockAddressOf } from '../config/address'
import type { PlanResult } from '../plan/result'
import type { FixOffer } from './types'

/** The offers that aim at a block on the way to one of the plan's changes. */
export function relevantOffers({ fixes, changes, steps }: PlanResult): FixOffer[] {
  const onChains = new Set(changes.flatMap(({ chains }) => chains.flatMap((chain) => chain.steps)))
  const blocks = new Set([...onChains].flatMap((index) => (steps[index]?.action ? blockAddressOf(steps[index].address) : [])))
  return fixes.filter(({ targets }) => targets.some((block) => blocks.has(block)))
}
