import type { ReactNode } from 'react'
import { ACTIONS } from '../../core/base/actions'
import { counted } from '../../core/base/words'
import { usePrediction, useRoot } from '../state/hooks'
import { ForecastCounts } from './marks'

/** Keeps the prediction in sight while the sidebar shows something else. */
export function PredictionStatus(): ReactNode {
  const root = useRoot()
  const prediction = usePrediction((state) => state.prediction)
  if (!prediction) return null
  const { certain, possible, outputs, result } = prediction
  const isOutputsOnly = outputs > 0 && ACTIONS.every((action) => certain[action] + possible[action] === 0)
  const show = (): void => {
    root.prediction.preferPlan(false)
    root.folder.panes.showSidebar('causes')
  }
  return (
    <button className="quiet-button prediction-status" title="What your edits would do, beyond the last plan" onClick={show}>
      <i>Predicted</i>
      <ForecastCounts certain={certain} possible={possible} among={result.changes} />
      {isOutputsOnly && <span className="pill tone-calm">{counted(outputs, 'output')}</span>}
      {prediction.altered > 0 && (
        <span className="pill tone-calm" title="Changes of the last plan that your edits may alter, and make no worse">
          {prediction.altered} altered
        </span>
      )}
      {prediction.spared.length > 0 && <span className="pill tone-calm">{prediction.spared.length} fewer</span>}
    </button>
  )
}
