import type { ReactNode } from 'react'
import { counted } from '../../core/base/words'
import type { Prediction } from '../../core/results/prediction'
import { usePrediction, useRoot, useWorkspace } from '../state/hooks'
import { ForecastCounts } from './marks'

function Summary({ prediction }: { prediction: Prediction }): ReactNode {
  const { certain, possible, result, outputs, altered, spared, isKept } = prediction
  const isPlanning = useWorkspace(({ activity }) => activity?.kind === 'plan')
  const origin = isPlanning ? 'Standing in while Terraform plans.' : 'Compared with the last plan. Not yet planned.'
  return (
    <>
      <p className="cause-facts">
        <ForecastCounts certain={certain} possible={possible} among={result.changes} worded />
        {outputs > 0 && <span className="pill tone-calm">{counted(outputs, 'output')}</span>}
        {altered > 0 && <span className="pill tone-calm">may alter {counted(altered, 'planned change')}</span>}
        {spared.length > 0 && <span className="pill tone-calm">{spared.length} would no longer happen</span>}
      </p>
      <small className="muted ellipsis">{isKept ? 'From before the unfinished text.' : origin}</small>
    </>
  )
}

/** Heads the list while there is a prediction, and leads back to the last real plan. */
export function PredictionBar(): ReactNode {
  const root = useRoot()
  const { prediction, prefersPlan } = usePrediction()
  if (!prediction) return null
  return (
    <section className="prediction-bar" aria-label="Prediction" data-shown={!prefersPlan} data-kept={prediction.isKept}>
      <div className="prediction-switch">
        <button aria-pressed={!prefersPlan} onClick={() => root.prediction.preferPlan(false)}>
          Prediction
        </button>
        <button aria-pressed={prefersPlan} onClick={() => root.prediction.preferPlan(true)}>
          Last plan
        </button>
      </div>
      {prefersPlan ? <small className="muted">This plan is older than your edits.</small> : <Summary prediction={prediction} />}
    </section>
  )
}
