import { LoaderCircle, Play, Square } from 'lucide-react'
import type { ReactNode } from 'react'
import { ACTION_SYMBOLS, type Action } from '../../core/base/actions'
import { describeExtras, hasFailed, OUTCOME_WORDS } from '../../core/results/outcome'
import type { PlanStatus, WorkspaceState } from '../../shared/api'
import { PredictionStatus } from '../prediction/PredictionStatus'
import { CommandButton } from '../shell/CommandButton'
import { useFolder, useRoot, useWorkspace } from '../state/hooks'
import { Elapsed } from '../widgets/Elapsed'

const ALWAYS_COUNTED: Action[] = ['create', 'update', 'replace', 'delete']
const COUNTED_WHEN_PRESENT: Action[] = ['read', 'forget']

function PlanSummary({ plan, isEarlier }: { plan: PlanStatus; isEarlier: boolean }): ReactNode {
  const { counts, outcome, stale, source, fileName, finishedAt, workspace: planned } = plan
  const isElsewhere = useWorkspace(({ currentWorkspace }) => planned !== undefined && planned !== currentWorkspace)
  const { folder, prediction } = useRoot()
  const show = (): void => {
    prediction.preferPlan(true)
    folder.panes.showSidebar(hasFailed(outcome) ? 'findings' : 'causes')
  }
  const actions = [...ALWAYS_COUNTED, ...COUNTED_WHEN_PRESENT.filter((action) => counts[action] > 0)]
  const failed = outcome === 'failed'
  const needsInit = useWorkspace((workspace) => workspace.problem?.remedy === 'init') && failed
  return (
    <button className="quiet-button plan-summary" data-plan={source} onClick={show}>
      {needsInit ? (
        <span className="muted">Not initialised</span>
      ) : hasFailed(outcome) ? (
        <span className="tone-error">{isEarlier ? 'Earlier plan' : 'Plan'} failed</span>
      ) : (
        <span className="muted">{isEarlier ? 'Earlier plan' : 'Plan'}</span>
      )}
      {!failed &&
        actions.map((action) => (
          <b
            key={action}
            data-count={counts[action]}
            className={counts[action] > 0 ? `tone-${action}` : 'muted'}
            title={`${counts[action]} to ${action}`}
          >
            {ACTION_SYMBOLS[action] + counts[action]}
          </b>
        ))}
      {actions.every((action) => counts[action] === 0) &&
        describeExtras(plan).map((extra) => (
          <span key={extra} className="pill muted">
            {extra}
          </span>
        ))}
      {isElsewhere && <span className="pill tone-warning plan-file ellipsis">of workspace {planned}</span>}
      {source === 'recorded' && <span className="pill tone-info">recorded</span>}
      {source === 'file' && (
        <span className="pill tone-info plan-file ellipsis" title={fileName}>
          from {fileName}
        </span>
      )}
      {(source === 'run' || source === 'cache') && (
        <span className="muted plan-age">
          {source === 'cache' && 'cached, '}
          <Elapsed since={finishedAt} /> ago
        </span>
      )}
      {(outcome === 'targeted' || outcome === 'errored') && (
        <span className="pill tone-warning" title="Terraform did not plan everything">
          partial
        </span>
      )}
      {stale && (
        <span className="pill tone-warning" title="The files, settings or credentials may differ from those of this plan">
          stale
        </span>
      )}
    </button>
  )
}

export function RunStatus({ workspace: { activity, unfinished, plan } }: { workspace: WorkspaceState }): ReactNode {
  const { panes } = useFolder()
  return (
    <>
      {activity && (
        <button
          className="quiet-button activity muted"
          data-activity={activity.kind}
          title={activity.message}
          onClick={() => panes.showDetails('output')}
        >
          <LoaderCircle />
          <Elapsed since={activity.startedAt} />
          <span className="activity-message">
            <span className="ellipsis">{activity.message}</span>
          </span>
        </button>
      )}
      {unfinished && !activity && (
        <button className="quiet-button" data-unfinished={unfinished.outcome} onClick={() => panes.showDetails('output')}>
          <span className={hasFailed(unfinished.outcome) ? 'tone-error' : 'tone-warning'}>
            {unfinished.kind === 'init' ? 'Init' : 'Plan'} {OUTCOME_WORDS[unfinished.outcome]}
          </span>
        </button>
      )}
      <PredictionStatus />
      {plan && <PlanSummary plan={plan} isEarlier={unfinished?.kind === 'plan'} />}
      <CommandButton firstClickOnly command={activity ? 'cancel' : 'plan'} icon={activity ? Square : Play} />
    </>
  )
}
