import { useLayoutEffect, useRef, useState, type FocusEvent, type ReactNode } from 'react'
import { ACTIONS } from '../../core/base/actions'
import { blockAddressOf } from '../../core/config/address'
import type { View } from '../../core/view/types'
import { useGraph, useRoot, useSelection } from '../state/hooks'
import { useQuery } from '../state/query'
import { Camera } from './camera'
import { EdgeShape } from './EdgeShape'
import { handleKey } from './keys'
import { ModuleFrame, NodeShape } from './NodeShape'
import { usePanToStep } from './pan-to-step'
import type { Picture } from './picture'

interface Props {
  picture: Picture
  camera: Camera | undefined
  onCamera: (camera: Camera) => void
}

export function Canvas({ picture, camera, onCamera }: Props): ReactNode {
  const root = useRoot()
  const { view, layout, options } = picture
  const svg = useRef<SVGSVGElement>(null)
  const scene = useRef<SVGGElement>(null)
  const framed = useRef<{ picture: Picture; camera: Camera }>(undefined)
  const [focused, setFocused] = useState<string>()
  const subject = useSelection((state) => state.subject)
  const { positions } = useRoot()
  const cursor = useSelection((state) => state.cursor)
  const step = useSelection((state) => state.step)
  const at = cursor ?? (step && { ...step, ranges: step.ranges.flatMap((range) => positions.of(range) ?? []) })
  const requested = useGraph((state) => state.options)
  const { value: highlight, loading: lighting } = useQuery('viewHighlight', at && requested === options ? { view: options, at } : null)

  useLayoutEffect(() => {
    if (!svg.current || !scene.current) return undefined
    const created = new Camera(svg.current, scene.current)
    onCamera(created)
    return () => created.dispose()
  }, [onCamera])

  useLayoutEffect(() => {
    if (!camera) return
    const before = framed.current?.camera === camera ? framed.current.picture : undefined
    framed.current = { picture, camera }
    if (before?.options !== options)
      camera.fit(
        layout,
        layout.boxes.get(drawnAs(view, root.graph.store.getState().attention) ?? causeOfRoute(picture) ?? mostAffected(view) ?? ''),
      )
    else if (before.layout !== layout) camera.follow(before.layout, layout)
  }, [root, camera, picture, options, view, layout])

  usePanToStep(camera, picture, cursor || lighting ? null : step, highlight)

  const selectedNode = subject?.kind === 'node' ? subject.address : subject?.kind === 'change' ? blockAddressOf(subject.id) : undefined
  const selectedEdge = subject?.kind === 'edge' ? subject.edge : undefined
  const current = [focused, selectedNode, view.nodes[0]?.id].find((id) => id !== undefined && layout.boxes.has(id))
  const litNodes = new Set(highlight?.nodes)
  const litEdges = new Set(highlight?.edges)
  const placed = view.nodes.flatMap((node) => {
    const box = layout.boxes.get(node.id)
    return box ? [{ node, box }] : []
  })
  const noteFocus = ({ target }: FocusEvent<SVGElement>): void => setFocused((id) => target.dataset.node ?? id)

  return (
    <svg
      ref={svg}
      className="graph-canvas"
      role="group"
      aria-label="Dependency graph. Arrow keys move between nodes."
      tabIndex={-1}
      onFocus={noteFocus}
      onKeyDown={(event) => camera && handleKey(root, event, picture, camera, current)}
    >
      <g ref={scene}>
        {placed.map(({ node, box }) => node.shape === 'expanded' && <ModuleFrame key={node.id} box={box} />)}
        {view.edges.map((edge) => {
          const line = layout.lines.get(edge.id)
          return (
            line && <EdgeShape key={edge.id} edge={edge} {...line} lit={litEdges.has(edge.id)} selected={edge.id === selectedEdge?.id} />
          )
        })}
        {placed.map(({ node, box }) => (
          <NodeShape
            key={node.id}
            node={node}
            box={box}
            lit={litNodes.has(node.id)}
            selected={node.id === selectedNode}
            tabStop={node.id === current}
          />
        ))}
      </g>
    </svg>
  )
}

function causeOfRoute({ options, view }: Picture): string | undefined {
  return options.scope.kind === 'path' ? view.nodes[0]?.id : undefined
}

/** The node itself, or the innermost module on show that holds it. */
function drawnAs({ nodes }: View, address: string | null): string | undefined {
  return nodes.findLast(({ id }) => id === address || address?.startsWith(`${id}.`))?.id
}

/** Where to look first in a picture too large for the pane: at the most destructive change, or else the busiest node. */
function mostAffected({ nodes, edges }: View): string | undefined {
  const changed = ACTIONS.flatMap((action) => nodes.filter(({ actions }) => actions[action]))[0]
  const degreeOf = (id: string): number => edges.filter(({ from, to }) => from === id || to === id).length
  return changed?.id ?? nodes.map(({ id }) => ({ id, degree: degreeOf(id) })).toSorted((a, b) => b.degree - a.degree)[0]?.id
}
