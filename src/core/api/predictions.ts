import type { Predictor } from '../predict/live'
import { marksIn } from '../predict/marks'
import type { EditMark, Forecast, Prediction } from '../results/prediction'

interface PredictionQueries {
  forecast(): Forecast | null
  prediction(): Prediction | null
  editMarks(params: { filename: string }): EditMark[]
}

export function predictionQueries(predictor: Predictor | undefined): PredictionQueries {
  return {
    forecast: () => predictor?.current()?.forecast ?? null,
    prediction: () => {
      const outlook = predictor?.current()
      return outlook ? { ...outlook.forecast, result: outlook.explain() } : null
    },
    editMarks: ({ filename }) => {
      const outlook = predictor?.current()
      return outlook ? marksIn(outlook.explain(), filename) : []
    },
  }
}
