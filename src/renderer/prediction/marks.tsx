import type { ReactNode } from 'react'
import { ACTION_SYMBOLS, ACTIONS, countActions, verbOf, type Action } from '../../core/base/actions'
import type { BareChange } from '../../core/results/plan-result'
import { isBeyondPlan, isPlanned, type Forecast } from '../../core/results/prediction'
import { usePrediction } from '../state/hooks'
import { isPredicting } from '../state/prediction'
import './prediction.css'

export function PredictionTag(): ReactNode {
  return (
    usePrediction(isPredicting) && (
      <span className="pill prediction-tag" title="Worked out from the text on screen and the last plan, without Terraform">
        prediction
      </span>
    )
  )
}

interface CountProps {
  action: Action
  count: number
  certain: boolean
  /** The changes that the count is drawn from. */
  among: BareChange[]
  worded?: boolean
}

function Count({ action, count, certain, among, worded }: CountProps): ReactNode {
  const mayReplace = among.some(
    (change) => change.action === action && change.foreseen?.mayReplace && change.foreseen.certain === certain && isBeyondPlan(change),
  )
  // The possible reads include those that would only be asked anew.
  const words = `${verbOf(action, { certain, mayReplace: mayReplace || undefined })}${action === 'read' && !certain ? ' or reread' : ''} ${count}`
  return (
    count > 0 && (
      <span className={`pill action-count foreseen-count tone-${action}`} data-certain={certain} title={words}>
        {worded ? `${ACTION_SYMBOLS[action]} ${words}` : `${ACTION_SYMBOLS[action]}${count}${certain ? '' : '?'}`}
      </span>
    )
  )
}

/** Hollow, where a plan's counts are filled. What is only possible is dashed, and has a question mark or says "may". */
export function ForecastCounts({
  certain,
  possible,
  ...rest
}: Pick<Forecast, 'certain' | 'possible'> & Pick<CountProps, 'among' | 'worded'>): ReactNode {
  return ACTIONS.flatMap((action) => [
    <Count key={action} action={action} count={certain[action]} certain {...rest} />,
    <Count key={`${action}?`} action={action} count={possible[action]} certain={false} {...rest} />,
  ])
}

export function ForeseenCounts({ changes, worded }: { changes: BareChange[]; worded?: boolean }): ReactNode {
  const fresh = changes.filter(isBeyondPlan)
  const planned = changes.filter(isPlanned).length
  const altered = changes.length - fresh.length - planned
  return (
    <>
      <ForecastCounts
        certain={countActions(fresh.filter(({ foreseen }) => foreseen?.certain))}
        possible={countActions(fresh.filter(({ foreseen }) => !foreseen?.certain))}
        among={fresh}
        worded={worded}
      />
      {altered > 0 && <span className="pill tone-calm">{altered} altered</span>}
      {planned > 0 && <span className="pill tone-calm">{planned} already planned</span>}
    </>
  )
}
