import { blockAddressOf } from '../config/address'
import type { Finding } from '../results/finding'
import type { FixOffer } from '../results/fix'
import type { PlanResult } from '../results/plan-result'
import type { Step } from '../results/step'

/** Tells whether an offer aims at one of the planned changes among some steps. */
export function aimsAt(steps: Step[]): (offer: FixOffer) => boolean {
  const blocks = new Set(steps.flatMap(({ action, address }) => (action ? blockAddressOf(address) : [])))
  return ({ targets }) => targets.some((block) => blocks.has(block))
}

/** A cycle is fixed only where it is a block naming itself. */
export function fixRuleFor(findingRule: string): string {
  return findingRule === 'cycle' ? 'self-reference' : findingRule
}

export function cures({ rule, subject }: FixOffer, finding: Pick<Finding, 'rule' | 'subject'>): boolean {
  return subject === finding.subject && rule === fixRuleFor(finding.rule)
}

/** The offers that aim at a block on the way to one of the plan's changes. */
export function relevantOffers({ fixes, changes, steps }: PlanResult): FixOffer[] {
  const onChains = new Set(changes.flatMap(({ chains }) => chains.flatMap((chain) => chain.steps)))
  return fixes.filter(aimsAt([...onChains].flatMap((index) => steps[index] ?? [])))
}
