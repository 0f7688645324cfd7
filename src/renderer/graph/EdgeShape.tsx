import { memo, type ReactNode } from 'react'
import { placeOf } from '../../core/base/range'
import type { Box, Point } from '../../core/view/layout'
import type { ViewEdge } from '../../core/view/types'
import { useRoot } from '../state/hooks'
import { chooseEdge } from './actions'
import { pathThrough } from './geometry'
import { labelOf } from './layout'
import { EDGE_WORDS } from './words'

interface Props {
  edge: ViewEdge
  points: Point[]
  label: Box | undefined
  lit: boolean
  selected: boolean
}

export const EdgeShape = memo(function EdgeShape({ edge, points, label, lit, selected }: Props): ReactNode {
  const root = useRoot()
  const description = `${edge.from} waits for ${edge.to}: ${EDGE_WORDS[edge.kind]}${edge.range ? ` at ${placeOf(edge.range)}` : ''}`
  return (
    <g
      className="graph-edge"
      data-edge={edge.id}
      data-from={edge.from}
      data-to={edge.to}
      data-kind={edge.kind}
      data-lit={lit || undefined}
      data-selected={selected || undefined}
      role="button"
      tabIndex={-1}
      onClick={() => chooseEdge(root, edge)}
    >
      <title>{description}</title>
      <path className="graph-hit" d={pathThrough(points)} />
      <Arrow points={points} />
      {label && (
        <g className="graph-label">
          <rect {...label} rx={9} />
          <text x={label.x + label.width / 2} y={label.y + 12.5}>
            {labelOf(edge)}
          </text>
        </g>
      )}
    </g>
  )
})

/** The head is a shape rather than a marker, so that it takes its edge's colour in every browser. */
export function Arrow({ points }: { points: Point[] }): ReactNode {
  const [before, tip] = points.slice(-2)
  if (!before || !tip) return null
  const degrees = (Math.atan2(tip.y - before.y, tip.x - before.x) * 180) / Math.PI
  return (
    <>
      <path className="graph-line" d={pathThrough(points)} />
      <path className="graph-head" d="M0.5 0L-7.5 -4L-7.5 4Z" transform={`translate(${tip.x} ${tip.y}) rotate(${degrees})`} />
    </>
  )
}
