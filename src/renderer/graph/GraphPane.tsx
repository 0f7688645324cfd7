import { Braces, ChevronsDownUp, ChevronsUpDown, Info, Maximize, Maximize2, Minimize2, ZoomIn, ZoomOut } from 'lucide-react'
import { useRef, useState, type ReactNode } from 'react'
import type { Shape } from '../../core/view/types'
import { toggleMaximisedGraph, useAppearance } from '../state/appearance'
import { useGraph, useRoot } from '../state/hooks'
import { attempt } from '../state/shell'
import { chooseNode } from './actions'
import type { Camera } from './camera'
import { Canvas } from './Canvas'
import { ZOOM_STEP } from './keys'
import { Legend } from './Legend'
import { useLeaveLostView } from './lost'
import { Minimap } from './Minimap'
import { usePicture } from './picture'
import { ScopeBar } from './ScopeBar'
import { Search } from './Search'
import { Tool } from './Tool'
import './pane.css'
import './picture.css'

export function GraphPane(): ReactNode {
  const root = useRoot()
  const { graph } = root
  const options = useGraph((state) => state.options)
  const maximised = useAppearance(({ hidden }) => hidden.includes('editor'))
  const stage = useRef<HTMLDivElement>(null)
  const { picture, problem, busy } = usePicture(options, stage)
  const [camera, setCamera] = useState<Camera>()
  const [legend, setLegend] = useState(false)
  const lost = useGraph((state) => state.lost)
  useLeaveLostView(options.scope, problem)

  const modules = (shape: Shape): string[] => picture?.view.nodes.filter((node) => node.shape === shape).map(({ id }) => id) ?? []
  const goTo = (address: string): void => {
    if (graph.store.getState().pathStart === null) {
      const box = picture?.layout.boxes.get(address)
      if (box) camera?.bringIntoView(box)
      else graph.focusOn(address, 'both')
    }
    attempt(chooseNode(root, address))
  }

  return (
    <section className="graph-pane" aria-label="Graph" aria-busy={busy}>
      <div className="graph-toolbar">
        <Search onChoose={goTo} />
        <Tool
          icon={Braces}
          label="Show locals, variables and outputs"
          pressed={options.showValues}
          onClick={() => graph.setShowValues(!options.showValues)}
        />
        <Tool icon={ChevronsUpDown} label="Expand modules" onClick={() => graph.setExpanded(modules('collapsed'), true)} />
        <Tool icon={ChevronsDownUp} label="Collapse modules" onClick={() => graph.setExpanded(modules('expanded'), false)} />
        <Tool icon={ZoomOut} label="Zoom out" onClick={() => camera?.zoomBy(1 / ZOOM_STEP)} />
        <Tool icon={ZoomIn} label="Zoom in" onClick={() => camera?.zoomBy(ZOOM_STEP)} />
        <Tool icon={Maximize} label="Fit to pane" onClick={() => picture && camera?.fit(picture.layout)} />
        <Tool icon={maximised ? Minimize2 : Maximize2} label="Maximise the graph" pressed={maximised} onClick={toggleMaximisedGraph} />
        <Tool icon={Info} label="Legend" pressed={legend} onClick={() => setLegend(!legend)} />
      </div>
      <ScopeBar />
      <div className="graph-stage" ref={stage}>
        {picture && <Canvas picture={picture} camera={camera} onCamera={setCamera} />}
        {picture && camera && <Minimap picture={picture} camera={camera} />}
        {picture && busy && <p className="graph-working muted">Laying out…</p>}
        {!picture && !problem && <p className="graph-message muted">Drawing the graph…</p>}
        {picture?.view.nodes.length === 0 && !problem && (
          <p className="graph-message muted">
            This root module has no resources, data sources or modules yet. They appear here as you type.
          </p>
        )}
        {problem && (
          <p className="graph-message" role="alert">
            <b>{problem.title}</b> {problem.advice}
          </p>
        )}
        {legend && <Legend />}
      </div>
      {lost !== null && (
        <p className="graph-notes muted" role="status">
          Back at the overview: {lost} was renamed or deleted.
        </p>
      )}
      {picture && picture.view.notes.length > 0 && (
        <p className="graph-notes muted" role="status">
          <span data-notes>{picture.view.notes.join(' ')}</span> {picture.view.hints?.join(' ')}
        </p>
      )}
    </section>
  )
}
