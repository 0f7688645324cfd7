import { useLayoutEffect, useMemo, useRef, useState, type FocusEvent, type ReactNode } from 'react'
import { blockAddressOf } from '../../core/config/address'
import { useGraph, useRoot, useSelection } from '../state/hooks'
import { useQuery } from '../state/query'
import { badgesOf } from './badges'
import { Camera } from './camera'
import { EdgeShape } from './EdgeShape'
import { drawnAs, firstSight, originOf } from './framing'
import { handleKey } from './keys'
import { ModuleFrame, NodeShape } from './NodeShape'
import { usePanToChange, usePanToStep } from './panning'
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
      camera.fit(layout, layout.boxes.get(firstSight(view, root.graph.store.getState().attention ?? startOf(picture)) ?? ''))
    else if (before.layout !== layout) camera.follow(before.layout, layout, options.scope.kind === 'cause' ? originOf(view) : undefined)
  }, [root, camera, picture, options, view, layout])

  usePanToStep(camera, picture, cursor || lighting ? null : step, highlight)

  const selectedNode =
    subject?.kind === 'node' ? subject.address : subject?.kind === 'change' ? drawnAs(view, blockAddressOf(subject.id)) : undefined
  usePanToChange(camera, subject, requested === options ? layout.boxes.get(selectedNode ?? '') : undefined)
  const badges = useMemo(() => badgesOf(view, layout), [view, layout])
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
            badges={badges.get(node.id)}
            lit={litNodes.has(node.id)}
            selected={node.id === selectedNode}
            tabStop={node.id === current}
          />
        ))}
      </g>
    </svg>
  )
}

/** A route and a cascade are read from their cause. */
function startOf({ options: { scope }, view }: Picture): string | undefined {
  return scope.kind === 'path' ? view.nodes[0]?.id : scope.kind === 'cause' ? originOf(view) : undefined
}
