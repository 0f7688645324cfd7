import type { ReactNode } from 'react'
import { ACTION_SYMBOLS, ACTIONS, type ActionCounts } from '../../core/base/actions'
import { ACTION_WORDS } from '../../core/report/editor/words'
import type { Cause, CauseKind, Change } from '../../core/results/plan-result'
import { isPlanned } from '../../core/results/prediction'
import { ForeseenCounts } from '../prediction/marks'
import { useShown } from '../state/hooks'

const KIND_MARKS: Partial<Record<CauseKind, string>> = {
  input: 'input',
  'every-run': 'changes on every run',
  drift: 'drift',
  data: 'new data',
  state: 'state',
  environment: 'environment',
  upgrade: 'upgrade',
  provider: 'provider',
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

export function BaseMark(): ReactNode {
  return (
    <span className="pill tone-calm" title="It was already pending on the branch that is compared with">
      already on the base
    </span>
  )
}

/** For one change, or for the instances of a row when all of them have the mark. `underPlanned` is for a row whose heading says that it is planned. */
export function ChangeMarks({ changes, underPlanned }: { changes: Change[]; underPlanned?: boolean }): ReactNode {
  return (
    <>
      {!underPlanned && changes.every(isPlanned) && <span className="pill tone-calm">already planned</span>}
      {changes.every(({ cosmetic }) => cosmetic) && (
        <span className="pill tone-calm" title="Only white space, line ends or the order of JSON keys differ">
          cosmetic
        </span>
      )}
      {changes.every(({ createsFirst }) => createsFirst) && (
        <span className="pill tone-calm" title="The new object is created before the old one is destroyed">
          creates first
        </span>
      )}
    </>
  )
}

export function CauseCounts({ cause, worded }: { cause: Cause; worded?: boolean }): ReactNode {
  const shown = useShown()
  const changes = cause.changes.flatMap((index) => shown?.changes[index] ?? [])
  return changes[0]?.foreseen ? <ForeseenCounts changes={changes} worded={worded} /> : <Counts counts={cause.counts} worded={worded} />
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
