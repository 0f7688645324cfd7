import type { Location } from '../base/range'
import type { RootModel } from '../model/root-model'
import type { PlanResult } from '../results/plan-result'
import type { Step } from '../results/step'
import { CycleView } from './cycle'
import { detailsOf, stepsOf } from './details'
import { highlightAt, highlightStep } from './highlight'
import { plannedBlocksIn } from './planned'
import { project } from './projection'
import { search } from './search'
import type { Highlight, Steps, View, ViewOptions } from './types'

interface Drawing {
  view: View
  hopsOf(id: string): Steps | null
  highlight(at: Location | Step): Highlight
}

function draw(model: RootModel, plan: PlanResult | undefined, { scope, ...options }: ViewOptions): Drawing {
  if (scope.kind === 'cycle') return new CycleView(model, scope.links)
  const projection = project(model, plan, { ...options, scope })
  return {
    view: projection.view,
    hopsOf: (id) => {
      const connection = projection.connections.get(id)
      return connection ? stepsOf(model, projection.routes.hopsOf(connection)) : null
    },
    highlight: (at) => ('address' in at ? highlightStep(model, projection, at) : highlightAt(model, projection, at)),
  }
}

/** Every move of the cursor asks about the view that is on screen, so the last one is kept. */
const latest = new WeakMap<RootModel, { key: string; plan: PlanResult | undefined; drawing: Drawing }>()

function drawingOf(model: RootModel, plan: PlanResult | undefined, options: ViewOptions): Drawing {
  const key = JSON.stringify(options)
  const known = latest.get(model)
  if (known?.key === key && known.plan === plan) return known.drawing
  const drawing = draw(model, plan, options)
  latest.set(model, { key, plan, drawing })
  return drawing
}

// oxlint-disable-next-line typescript/explicit-function-return-type -- The query thread checks these against the declared requests.
export function viewQueries(model: RootModel, plan?: PlanResult, predicted?: () => PlanResult | undefined) {
  const shown = (): PlanResult | undefined => predicted?.() ?? plan
  return {
    view: (options: ViewOptions) => drawingOf(model, shown(), options).view,
    viewEdge: ({ view, id }: { view: ViewOptions; id: string }) => drawingOf(model, shown(), view).hopsOf(id),
    viewHighlight: ({ view, at }: { view: ViewOptions; at: Location | Step }) => drawingOf(model, shown(), view).highlight(at),
    plannedBlocks: ({ filename }: { filename: string }) => plannedBlocksIn(model, shown(), filename),
    nodeDetails: ({ address }: { address: string }) => detailsOf(model, plan, address),
    searchNodes: ({ text }: { text: string }) => search(model.graph, text),
  }
}
