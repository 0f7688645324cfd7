import type { ActionCounts } from '../base/actions'
import { describeEachCount, listOf, plural } from '../base/words'
import type { PlanResult } from './plan-result'

/** `errored` planned a part and then failed; `failed` has no plan at all. */
export type PlanOutcome = 'complete' | 'targeted' | 'errored' | 'failed'

/** How a run ended. Whatever shows a run's counts shows this beside them, as only a complete plan's are totals. */
export type RunOutcome = PlanOutcome | 'cancelled'

export const OUTCOME_WORDS: Record<RunOutcome, string> = {
  complete: 'complete',
  targeted: 'partial',
  errored: 'failed',
  failed: 'failed',
  cancelled: 'cancelled',
}

export function outcomeOf({ status, errored }: Pick<PlanResult, 'status' | 'errored'>): PlanOutcome {
  return status === 'partial' ? (errored ? 'errored' : 'targeted') : status
}

export function hasFailed(outcome: RunOutcome): boolean {
  return outcome === 'errored' || outcome === 'failed'
}

/** `The plan failed`, or `The plan is partial`. */
export function describeOutcome(outcome: RunOutcome): string {
  return `The plan ${hasFailed(outcome) ? '' : outcome === 'cancelled' ? 'was ' : 'is '}${OUTCOME_WORDS[outcome]}`
}

/** All that a plan would do. Outputs and moves are in no action's count. */
export interface Tally {
  counts: ActionCounts
  outputs: number
  moves: number
}

export function tallyOf({ counts, outputs, moves }: PlanResult): Tally {
  return { counts, outputs: outputs.length, moves: moves.length }
}

/** `1 update, 2 output changes`; empty when there is nothing. */
export function describeTally({ counts, outputs, moves }: Tally): string {
  return listOf([...describeEachCount(counts), ...describeExtras({ outputs, moves })])
}

export function describeExtras({ outputs, moves }: Omit<Tally, 'counts'>): string[] {
  return [
    ...(outputs > 0 ? [plural(outputs, 'output change')] : []),
    ...(moves > 0 ? [moves === 1 ? '1 move or import' : `${moves} moves or imports`] : []),
  ]
}
