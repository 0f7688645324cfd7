import { memo, type ReactNode } from 'react'
import { ACTIONS } from '../../core/base/actions'
import { wordsOf } from '../../core/report/editor/words'
import type { Box } from '../../core/view/layout'
import type { ViewNode } from '../../core/view/types'
import { useRoot } from '../state/hooks'
import { attempt } from '../state/shell'
import { activateNode, toggleModule } from './actions'
import type { Badge } from './badges'
import { canToggle, HEADER_HEIGHT, HOLDS_LEADING, holdsLinesOf, NAME_ADVANCE, shorten, TEXT_INSET, TOGGLE_WIDTH } from './geometry'

interface Props {
  node: ViewNode
  box: Box
  badges: Badge[] | undefined
  lit: boolean
  selected: boolean
  /** The one node that Tab reaches. Arrow keys reach the rest. */
  tabStop: boolean
}

/** Drawn under the edges, while the module's header is drawn over them. */
export function ModuleFrame({ box }: { box: Box }): ReactNode {
  return <rect className="graph-frame" {...box} rx={9} />
}

export const NodeShape = memo(function NodeShape({ node, box, badges, lit, selected, tabStop }: Props): ReactNode {
  const root = useRoot()
  const open = node.shape === 'expanded'
  const height = open ? HEADER_HEIGHT : box.height
  const inset = canToggle(node) ? TOGGLE_WIDTH : TEXT_INSET
  const actions = ACTIONS.filter((action) => node.actions[action])
  const title = node.shape === 'fold' ? node.name : node.id
  const description = [
    title,
    ...(node.unused ? ['no instances'] : []),
    ...actions.map((action) => `${node.actions[action]} ${wordsOf(action, node.foreseen?.[action])}`),
  ].join(', ')
  const name = shorten(node.name)
  return (
    <g
      className="graph-node"
      transform={`translate(${box.x} ${box.y})`}
      data-node={node.id}
      data-kind={node.kind}
      data-shape={node.shape}
      data-action={actions[0]}
      data-lit={lit || undefined}
      data-selected={selected || undefined}
      data-unused={node.unused}
      data-pinned={node.pinned || undefined}
      role="button"
      aria-expanded={canToggle(node) ? open : undefined}
      tabIndex={tabStop ? 0 : -1}
      onClick={() => attempt(activateNode(root, node))}
      onDoubleClick={() => toggleModule(root, node)}
    >
      <title>{node.holds ? `${description}\n${node.holds.join(', ')}` : description}</title>
      {node.shape === 'collapsed' && <rect className="graph-stack" x={3} y={3} width={box.width} height={height} rx={7} />}
      <rect className="graph-body" width={open ? inset + name.length * NAME_ADVANCE + TEXT_INSET : box.width} height={height} rx={7} />
      {!open && (
        <text className="graph-caption" x={inset} y={16}>
          {shorten(node.caption)}
        </text>
      )}
      <text className="graph-name" x={inset} y={open ? 18 : 31}>
        {name}
      </text>
      {holdsLinesOf(node, box.width).map((line, at) => (
        <text key={line} className="graph-caption" x={inset} y={31 + (at + 1) * HOLDS_LEADING}>
          {line}
        </text>
      ))}
      {canToggle(node) && <Toggle node={node} height={height} />}
      {badges?.map((badge) => (
        <BadgeShape key={badge.action} {...badge} />
      ))}
    </g>
  )
})

function Toggle({ node, height }: { node: ViewNode; height: number }): ReactNode {
  const root = useRoot()
  return (
    <g
      className="graph-toggle"
      data-toggle={node.id}
      onClick={(event) => {
        event.stopPropagation()
        toggleModule(root, node)
      }}
    >
      <title>{node.shape === 'expanded' ? 'Collapse' : 'Expand'}</title>
      <rect x={2} y={2} width={TOGGLE_WIDTH - 4} height={height - 4} rx={5} />
      <path d="M-2 -4L2 0L-2 4" transform={`translate(${TOGGLE_WIDTH / 2} ${height / 2}) rotate(${node.shape === 'expanded' ? 90 : 0})`} />
    </g>
  )
}

function BadgeShape({ action, text, standing, x, y, width, height }: Badge): ReactNode {
  return (
    <g className="graph-badge" data-action={action} data-foreseen={standing} transform={`translate(${x} ${y})`}>
      <rect width={width} height={height} rx={height / 2} />
      <text x={width / 2} y={12}>
        {text}
      </text>
    </g>
  )
}
