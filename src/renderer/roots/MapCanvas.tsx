import { Maximize } from 'lucide-react'
import { useEffect, useMemo, useRef, useState, type KeyboardEvent, type ReactNode, type SVGProps } from 'react'
import { joinPath } from '../../core/base/paths'
import { listOf } from '../../core/base/words'
import { affectedBecause } from '../../core/report/roots'
import { rootsView } from '../../core/view/roots'
import type { Result } from '../../shared/api'
import { Camera } from '../graph/camera'
import { Arrow } from '../graph/EdgeShape'
import { pathThrough, shorten, TEXT_INSET } from '../graph/geometry'
import { layOut, type Layout } from '../graph/layout'
import { Tool } from '../graph/Tool'
import { useRoot, useWorkspace } from '../state/hooks'
import { attempt } from '../state/shell'
import { openMappedRoot, showRange } from './actions'

function asButton(press: () => void): SVGProps<SVGGElement> {
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key !== 'Enter' && event.key !== ' ') return
    event.preventDefault()
    press()
  }
  return { role: 'button', tabIndex: 0, onClick: press, onKeyDown }
}

export function MapCanvas({ map }: { map: Result<'rootMap'> }): ReactNode {
  const open = useRoot()
  const current = joinPath(
    map.here,
    useWorkspace(({ root }) => root),
  )
  const { view, linksOf } = useMemo(() => rootsView(map), [map])
  const svg = useRef<SVGSVGElement>(null)
  const scene = useRef<SVGGElement>(null)
  const camera = useRef<Camera>(undefined)
  const [layout, setLayout] = useState<Layout>()

  useEffect(() => {
    if (!svg.current || !scene.current) return undefined
    const created = (camera.current = new Camera(svg.current, scene.current))
    const draw = (placed: Layout): void => {
      if (camera.current !== created) return
      setLayout(placed)
      created.fit(placed, placed.boxes.get(current))
    }
    attempt(layOut(view, { width: svg.current.clientWidth || 1, height: svg.current.clientHeight || 1 }, undefined).then(draw))
    return () => created.dispose()
  }, [view, current])

  return (
    <div className="root-map">
      <svg ref={svg} className="graph-canvas" role="group" aria-label="Map of the roots">
        <g ref={scene}>
          {view.edges.map(({ id, from, to, kind, range }) => {
            const points = layout?.lines.get(id)?.points
            if (!points || !range) return null
            const names = [...new Set(linksOf.get(id)?.flatMap(({ outputs }) => outputs.map(({ name }) => name)))]
            return (
              <g key={id} className="graph-edge" data-edge={id} data-kind={kind} {...asButton(() => showRange(open, map.here, range))}>
                <title>{`${from} reads ${listOf(names, 6) || 'the state'} of ${to}${kind === 'ordering' ? ' (a guess)' : ''}`}</title>
                <path className="graph-hit" d={pathThrough(points)} />
                <Arrow points={points} />
              </g>
            )
          })}
          {map.roots.map((mapped, index) => {
            const [box, node] = [layout?.boxes.get(mapped.root), view.nodes[index]]
            if (!box || !node) return null
            return (
              <g
                key={node.id}
                className="graph-node"
                transform={`translate(${box.x} ${box.y})`}
                data-root={node.id}
                data-action={mapped.edited.length > 0 ? 'update' : mapped.affected ? 'read' : undefined}
                data-pinned={node.id === current || undefined}
                aria-current={node.id === current}
                onFocus={({ currentTarget }) => currentTarget.matches(':focus-visible') && camera.current?.bringIntoView(box)}
                {...asButton(() => attempt(openMappedRoot(open, map.here, node.id)))}
              >
                <title>{[node.name, affectedBecause(mapped)].filter(Boolean).join(', ')}</title>
                <rect className="graph-body" width={box.width} height={box.height} rx={7} />
                <text className="graph-caption" x={TEXT_INSET} y={16}>
                  {shorten(node.caption)}
                </text>
                <text className="graph-name" x={TEXT_INSET} y={31}>
                  {shorten(node.name)}
                </text>
              </g>
            )
          })}
        </g>
      </svg>
      <Tool icon={Maximize} label="Show the whole map" onClick={() => layout && camera.current?.fit(layout)} />
    </div>
  )
}
