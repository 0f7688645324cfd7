import { moduleDependsOnFixes } from './module-depends-on'
import type { FixContext, FixRule, Proposal } from './proposal'
import { selfFixes } from './self'
import type { FixOffer } from './types'

const RULES: FixRule[] = [selfFixes, moduleDependsOnFixes]

export function proposalsFor(context: FixContext): Proposal[] {
  return RULES.flatMap((rule) => rule(context))
}

export function offerOf({ id, rule, summary, subject, range, targets }: Proposal): FixOffer {
  return { id, rule, summary, subject, range, targets }
}
