import type { Analysis } from '../analysis/analysis'
import type { Location } from '../range'
import type { Step } from '../step'
import { CycleView } from './cycle'
import { detailsOf, stepsOf } from './details'
import { highlightAt, highlightStep } from './highlight'
import { plannedBlocksIn } from './planned'
import { project } from './projection'
import { search } from './search'
import type { Highlight, Match, NodeDetails, PlannedBlock, Steps, View, ViewOptions } from './types'

export interface ViewRequests {
  view(params: ViewOptions): View
  /** Every hop behind an edge of that view, from the waiting end. `null` once an edit has removed the edge. */
  viewEdge(params: { view: ViewOptions; id: string }): Steps | null
  viewHighlight(params: { view: ViewOptions; at: Location | Step }): Highlight
  plannedBlocks(params: { filename: string }): PlannedBlock[]
  nodeDetails(params: { address: string }): NodeDetails
  searchNodes(params: { text: string }): Match[]
}

interface Drawing {
  view: View
  hopsOf(id: string): Steps | null
  highlight(at: Location | Step): Highlight
}

function draw(analysis: Analysis, { scope, ...options }: ViewOptions): Drawing {
  if (scope.kind === 'cycle') return new CycleView(analysis, scope.links)
  const projection = project(analysis, { ...options, scope })
  return {
    view: projection.view,
    hopsOf: (id) => {
      const connection = projection.connections.get(id)
      return connection ? stepsOf(analysis, projection.routes.hopsOf(connection)) : null
    },
    highlight: (at) => ('address' in at ? highlightStep(analysis, projection, at) : highlightAt(analysis, projection, at)),
  }
}

/** Every move of the cursor asks about the view that is on screen, so the last one is kept. */
const latest = new WeakMap<Analysis, { key: string; plan: Analysis['plan']; drawing: Drawing }>()

function drawingOf(analysis: Analysis, options: ViewOptions): Drawing {
  const key = JSON.stringify(options)
  const known = latest.get(analysis)
  if (known?.key === key && known.plan === analysis.plan) return known.drawing
  const drawing = draw(analysis, options)
  latest.set(analysis, { key, plan: analysis.plan, drawing })
  return drawing
}

export function viewQueries(analysis: Analysis): ViewRequests {
  return {
    view: (options) => drawingOf(analysis, options).view,
    viewEdge: ({ view, id }) => drawingOf(analysis, view).hopsOf(id),
    viewHighlight: ({ view, at }) => drawingOf(analysis, view).highlight(at),
    plannedBlocks: ({ filename }) => plannedBlocksIn(analysis, filename),
    nodeDetails: ({ address }) => detailsOf(analysis, address),
    searchNodes: ({ text }) => search(analysis.graph, text),
  }
}
