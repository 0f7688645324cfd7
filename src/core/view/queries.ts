import type { Location } from '../base/range'
import type { Graph } from '../graph/types'
import type { Impact } from '../impact/impact'
import type { RootModel } from '../model/root-model'
import type { PlanResult } from '../results/plan-result'
import type { Step } from '../results/step'
import type { LiveFacts } from '../values/facts'
import { cycleView } from './cycle'
import { detailsOf, stepsOf } from './details'
import { highlightAt, highlightStep } from './highlight'
import { pathView, routesBetween } from './path'
import { plannedBlocksIn } from './planned'
import { project } from './projection'
import { search } from './search'
import type { Dependency, Highlight, ShownChanges, Steps, View, ViewOptions } from './types'
import { vacancyIn } from './vacancy'

type Which = Pick<ViewOptions, 'lastPlan'>

type Reach = ((address: string) => Impact) | undefined

/** Given by a workbench. `planned` is of the files as they were saved when the plan came. */
interface Live {
  facts: LiveFacts | undefined
  planned: RootModel | undefined
}

interface Drawing {
  view: View
  hopsOf(id: string): Steps | null
  highlight(at: Location | Step): Highlight
}

function draw(
  model: RootModel,
  plan: PlanResult | undefined,
  predicted: ShownChanges | undefined,
  { scope, ...options }: ViewOptions,
  reach: Reach,
  live: Live | undefined,
): Drawing {
  if (scope.kind === 'cycle') return cycleView(model, scope.links)
  if (scope.kind === 'path') return pathView(model, scope, (predicted ?? plan)?.changes ?? [])
  const explained = scope.kind === 'cause' && predicted ? predicted.explain() : plan
  const planned = live?.planned
  const known = live && { planned: planned && ((): Graph => planned.graph), isVacant: vacancyIn(model, live.facts) }
  const projection = project(model, explained, { ...options, scope }, predicted?.changes, reach, known)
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
const latest = new WeakMap<
  RootModel,
  { key: string; shown: PlanResult | ShownChanges | undefined; facts: LiveFacts | undefined; drawing: Drawing }
>()

function drawingOf(
  model: RootModel,
  plan: PlanResult | undefined,
  predicted: ShownChanges | undefined,
  options: ViewOptions,
  reach: Reach,
  live: Live | undefined,
): Drawing {
  const key = JSON.stringify(options)
  const shown = predicted ?? plan
  const known = latest.get(model)
  if (known?.key === key && known.shown === shown && known.facts === live?.facts) return known.drawing
  const drawing = draw(model, plan, predicted, options, reach, live)
  latest.set(model, { key, shown, facts: live?.facts, drawing })
  return drawing
}

// oxlint-disable-next-line typescript/explicit-function-return-type -- The query thread checks these against the declared requests.
export function viewQueries(model: RootModel, plan?: PlanResult, predicted?: () => ShownChanges | undefined, reach?: Reach, live?: Live) {
  const wanted = ({ lastPlan }: Which): ShownChanges | undefined => (lastPlan ? undefined : predicted?.())
  const drawn = (options: ViewOptions): Drawing => drawingOf(model, plan, wanted(options), options, reach, live)
  return {
    view: (options: ViewOptions) => drawn(options).view,
    viewEdge: ({ view, id }: { view: ViewOptions; id: string }) => drawn(view).hopsOf(id),
    viewHighlight: ({ view, at }: { view: ViewOptions; at: Location | Step }) => drawn(view).highlight(at),
    routes: (ends: Dependency) => routesBetween(model, ends),
    plannedBlocks: (params: Which & { filename: string }) => plannedBlocksIn(model, wanted(params) ?? plan, params.filename),
    nodeDetails: (params: Which & { address: string }) => detailsOf(model, wanted(params)?.explain() ?? plan, params.address),
    searchNodes: ({ text }: { text: string }) => search(model.graph, text),
  }
}
