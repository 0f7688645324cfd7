import type { ReactNode } from 'react'
import { ACTION_SYMBOLS, ACTIONS } from '../../core/base/actions'
import { ACTION_WORDS } from '../../core/report/editor/words'
import { Arrow } from './EdgeShape'
import { KEY_HELP } from './keys'
import { EDGE_WORDS } from './words'

const SAMPLE = [
  { x: 0, y: 6 },
  { x: 35, y: 6 },
]

export function Legend(): ReactNode {
  return (
    <aside className="graph-legend graph-popup" aria-label="Legend" tabIndex={0}>
      <p>Arrows run from cause to effect: the block at the head waits for the one at the tail. Click one to open the line that made it.</p>
      <ul>
        {Object.entries(EDGE_WORDS).map(([kind, words]) => (
          <li key={kind}>
            <svg className="graph-edge" data-kind={kind} width={36} height={12} aria-hidden>
              <Arrow points={SAMPLE} />
            </svg>
            {words}
          </li>
        ))}
      </ul>
      <ul>
        {ACTIONS.map((action) => (
          <li key={action}>
            <b className="graph-symbol mono" data-action={action}>
              {ACTION_SYMBOLS[action]}
            </b>
            {ACTION_WORDS[action]}
          </li>
        ))}
      </ul>
      <p>A faded block has no instances: its count is 0, or its for_each is empty.</p>
      <p>In a prediction, a hollow badge is certain, a dashed one with “?” is possible, and a grey one is already in the last plan.</p>
      <ul>
        {KEY_HELP.map(([keys, does]) => (
          <li key={keys}>
            <kbd className="mono">{keys}</kbd>
            {does}
          </li>
        ))}
      </ul>
    </aside>
  )
}
