import type { Analysis } from '../analysis/analysis'
import type { Location } from '../range'
import type { Step } from '../step'
import { detailsOf, stepsOf } from './details'
import { highlightAt, highlightStep } from './highlight'
import { plannedBlocksIn } from './planned'
import { project, type Projection } from './projection'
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

/** Every move of the cursor asks about the view that is on screen, so the last one is kept. */
const latest = new WeakMap<Analysis, { key: string; plan: Analysis['plan']; projection: Projection }>()

function projectionOf(analysis: Analysis, options: ViewOptions): Projection {
  const key = JSON.stringify(options)
  const known = latest.get(analysis)
  if (known?.key === key && known.plan === analysis.plan) return known.projection
  const projection = project(analysis, options)
  latest.set(analysis, { key, plan: analysis.plan, projection })
  return projection
}

export function viewQueries(analysis: Analysis): ViewRequests {
  return {
    view: (options) => projectionOf(analysis, options).view,
    viewEdge: ({ view, id }) => {
      const { connections, routes } = projectionOf(analysis, view)
      const connection = connections.get(id)
      return connection ? stepsOf(analysis, routes.hopsOf(connection)) : null
    },
    viewHighlight: ({ view, at }) =>
      'address' in at ? highlightStep(analysis, projectionOf(analysis, view), at) : highlightAt(analysis, projectionOf(analysis, view), at),
    plannedBlocks: ({ filename }) => plannedBlocksIn(analysis, filename),
    nodeDetails: ({ address }) => detailsOf(analysis, address),
    searchNodes: ({ text }) => search(analysis.graph, text),
  }
}
