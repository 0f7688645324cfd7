import type { FileEdit, FixOffer } from '../results/fix'
import { deferredReadFixes } from './deferred-read'
import { applyEdits } from './edits'
import { emptyProviderBlockFixes } from './empty-provider-block'
import { ignoreChangesFixes } from './ignore-changes'
import { moduleDependsOnFixes } from './module-depends-on'
import type { FixContext, FixRule, Preparation, Proposal } from './proposal'
import { renamedObjectFixes } from './renamed-object'
import { selfFixes } from './self'
import { shiftedIndexFixes } from './shifted-indexes'

const RULES: FixRule[] = [
  selfFixes,
  moduleDependsOnFixes,
  renamedObjectFixes,
  shiftedIndexFixes,
  ignoreChangesFixes,
  deferredReadFixes,
  emptyProviderBlockFixes,
]

export function proposalsFor(context: FixContext): Proposal[] {
  return RULES.flatMap((rule) => rule(context))
}

export function offerOf({ id, rule, summary, subject, range, targets }: Proposal): FixOffer {
  return { id, rule, summary, subject, range, targets }
}

export function editsOf(proposal: Proposal | undefined): (Omit<Preparation, 'edits'> & { edits: FileEdit[] }) | null {
  const prepared = proposal?.prepare()
  return prepared ? { ...prepared, edits: applyEdits(prepared.edits) } : null
}
