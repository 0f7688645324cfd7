import type { ReactNode } from 'react'
import { listOf } from '../../core/base/words'
import { describeExtras, describeTally, hasFailed, OUTCOME_WORDS } from '../../core/results/outcome'
import type { RunSummary } from '../../shared/api'
import { Counts } from '../causes/marks'
import { useWorkspace } from '../state/hooks'
import { shortPath } from '../widgets/format'
import { timeOf } from './time'
import './history.css'

const MAX_FILES_NAMED = 2

function editsOf({ edited, differences }: RunSummary, root: string): string {
  if (!edited) return 'earliest run'
  return (
    [
      ...(edited.length > 0
        ? [
            `edited ${listOf(
              edited.map((path) => shortPath(path, root)),
              MAX_FILES_NAMED,
            )}`,
          ]
        : []),
      ...differences,
    ].join('; ') || 'no visible edit'
  )
}

/** One line that tells a run from the others in a menu. */
export function runLabel({ finishedAt, workspace, outcome }: RunSummary): string {
  return [timeOf(finishedAt), workspace, outcome !== 'complete' && OUTCOME_WORDS[outcome]].filter(Boolean).join(' · ')
}

export function RunRow({ run, chosen, onChoose }: { run: RunSummary; chosen: boolean; onChoose: () => void }): ReactNode {
  const { id, finishedAt, outcome, counts, workspace } = run
  const root = useWorkspace((open) => open.root)
  const detail = `${workspace ?? 'workspace not recorded'} · ${editsOf(run, root)}`
  return (
    <button className="list-row run-row" data-run={id} aria-current={chosen} onClick={onChoose}>
      <span className="cause-facts">
        {timeOf(finishedAt)}
        {outcome !== 'complete' && (
          <span className={`pill tone-${hasFailed(outcome) ? 'error' : 'warning'}`}>{OUTCOME_WORDS[outcome]}</span>
        )}
        <Counts counts={counts} />
        {describeExtras(run).map((extra) => (
          <span key={extra} className="pill muted">
            {extra}
          </span>
        ))}
        {outcome === 'complete' && !describeTally(run) && <span className="muted">no changes</span>}
      </span>
      <small className="muted ellipsis" title={detail}>
        {detail}
      </small>
    </button>
  )
}
