import type { ReactNode } from 'react'
import { ACTION_SYMBOLS, ACTIONS, type ActionCounts } from '../../core/base/actions'
import type { Cause, CauseKind } from '../../core/results/plan-result'
import { ACTION_WORDS } from '../graph/words'

const KIND_MARKS: Partial<Record<CauseKind, string>> = {
  input: 'input',
  'every-run': 'changes on every run',
  drift: 'drift',
  data: 'new data',
  state: 'state',
  check: 'check',
  unexplained: 'no cause found',
}

export function CauseMarks({ cause: { kind, title, uncertain } }: { cause: Cause }): ReactNode {
  const unexplained = kind === 'unexplained'
  const mark = KIND_MARKS[kind]
  return (
    <>
      {mark && !(kind === 'every-run' && title.includes(mark)) && (
        <span className={`pill tone-${unexplained ? 'warning' : 'info'}`}>{mark}</span>
      )}
      {uncertain && !unexplained && <span className="pill tone-warning">uncertain</span>}
    </>
  )
}

export function Counts({ counts, worded }: { counts: ActionCounts; worded?: boolean }): ReactNode {
  return ACTIONS.filter((action) => counts[action] > 0).map((action) => {
    const words = `${counts[action]} ${ACTION_WORDS[action]}`
    return (
      <span key={action} className={`pill action-count tone-${action}`} title={words}>
        {worded ? `${ACTION_SYMBOLS[action]} ${words}` : ACTION_SYMBOLS[action] + counts[action]}
      </span>
    )
  })
}
