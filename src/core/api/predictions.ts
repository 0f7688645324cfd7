import type { RootModel } from '../model/root-model'
import type { Predictor } from '../predict/live'
import { marksIn } from '../predict/marks'
import { forecastOf } from '../predict/outlook'
import type { EditMark, Forecast, Prediction } from '../results/prediction'

interface PredictionQueries {
  forecast(): Forecast | null
  prediction(): Prediction | null
  editMarks(params: { filename: string }): EditMark[]
}

export function predictionQueries(model: RootModel, predictor: Predictor | undefined): PredictionQueries {
  const isKept = (): boolean => predictor?.isKept === true
  return {
    forecast: () => {
      const outlook = predictor?.current()
      return outlook ? forecastOf(outlook, isKept()) : null
    },
    prediction: () => {
      const outlook = predictor?.current()
      return outlook ? { ...forecastOf(outlook, isKept()), result: outlook.explain() } : null
    },
    editMarks: ({ filename }) => {
      const shares = predictor?.current()?.shares() ?? []
      const isEdited = shares.some(({ edit }) => (edit.span ?? edit.gap)?.file.name === filename)
      return isEdited ? marksIn(shares, filename, model.source.read(filename) ?? '') : []
    },
  }
}
