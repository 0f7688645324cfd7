import type { Action, ActionCounts } from '../base/actions'
import type { Range } from '../base/range'
import { chiefChangesOf, type BareChange, type Cause, type PlanResult } from './plan-result'

/** What a prediction comes to, without its chains. It is quick enough for every keystroke. */
export interface Forecast {
  /** Of resources and data sources, whose action is new or worse than in the last plan. */
  certain: ActionCounts
  possible: ActionCounts
  /** The same of root outputs. */
  outputs: number
  /** Planned changes that the edits reach and make no worse. Outputs count only where there is no other. */
  altered: number
  /** What the last plan holds that would no longer happen. */
  spared: BareChange[]
  /** The text is half typed, so this is of the last text that was whole. */
  isKept: boolean
}

export interface Prediction extends Forecast {
  /** The whole next plan. Every change has `foreseen`, whose `isPlanned` tells those that the last plan already holds. */
  result: PlanResult
}

/** What one edit would do, to show at the end of its line. */
export interface EditMark {
  /** The edited text, or where removed text stood. Show the mark on its first line. */
  range: Range
  /** Such as `would replace 3 subnets, may update 1 route`. */
  label: string
  /** The worst that it would do. */
  action: Action
  /** Whether that worst is certain. */
  certain: boolean
  /** All that it does is take back planned changes, of which `action` is then the worst. */
  spares?: true | undefined
  /** As `changeIdOf` names them, most destructive first. */
  changes: string[]
}

/** A change in a prediction that the last plan already holds. */
export const isPlanned = ({ foreseen }: BareChange): boolean => foreseen?.isPlanned === true

/** A change in a prediction whose action is new, or worse than in the last plan. */
export const isBeyondPlan = ({ foreseen }: BareChange): boolean => !foreseen?.isPlanned && !foreseen?.isNoWorse

/** A cause in a prediction that leads to nothing beyond the last plan. */
export function isPlannedCause(result: PlanResult, cause: Cause): boolean {
  const effects = chiefChangesOf(result, cause)
  return effects.length > 0 && effects.every(isPlanned)
}
