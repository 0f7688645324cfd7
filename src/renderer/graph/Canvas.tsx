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
      camera.fit(layout, layout.boxes.get(firstSight(view, root.graph.store.getState().attention ?? causeOfRoute(picture)) ?? ''))
    else if (before.layout !== layout) camera.follow(before.layout, layout)
  }, [root, camera, picture, options, view, layout])

  usePanToStep(camera, picture, cursor || lighting ? null : step, highlight)

  const selectedNode =
    subject?.kind === 'node' ? subject.address : subject?.kind === 'change' ? drawnAs(view, blockAddressOf(subject.id)) : undefined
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
function drawnAs({ nodes }: View, address: string | undefined): string | undefined {
  return nodes.findLast(({ id }) => id === address || address?.startsWith(`${id}.`))?.id
}

/** Where to look first in a picture too large for the pane: at what was asked for, or else the busiest of the most destructive changes. */
function firstSight(view: View, attention: string | undefined): string | undefined {
  const asked = view.nodes.find(({ id }) => id === drawnAs(view, attention))
  if (asked && asked.shape !== 'expanded') return asked.id
  const nodes = asked ? view.nodes.filter(({ parent }) => parent === asked.id) : view.nodes
  const changed = ACTIONS.map((action) => nodes.filter(({ actions }) => actions[action])).find((some) => some.length > 0)
  const degrees = new Map<string, number>()
  for (const { from, to } of view.edges) for (const id of [from, to]) degrees.set(id, (degrees.get(id) ?? 0) + 1)
  return (changed ?? nodes).toSorted((a, b) => (degrees.get(b.id) ?? 0) - (degrees.get(a.id) ?? 0))[0]?.id ?? asked?.id
}
