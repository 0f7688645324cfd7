import { LoaderCircle, Play, Square } from 'lucide-react'
import type { ReactNode } from 'react'
import { ACTION_SYMBOLS, type Action } from '../../core/base/actions'
import type { PlanStatus, WorkspaceState } from '../../shared/api'
import { CommandButton } from '../shell/CommandButton'
import { useFolder, useWorkspace } from '../state/hooks'
import { Elapsed } from '../widgets/Elapsed'

const ALWAYS_COUNTED: Action[] = ['create', 'update', 'replace', 'delete']
const COUNTED_WHEN_PRESENT: Action[] = ['read', 'forget']

function PlanSummary({ plan: { counts, status, errored, stale, source, fileName, finishedAt } }: { plan: PlanStatus }): ReactNode {
  const { panes } = useFolder()
  const actions = [...ALWAYS_COUNTED, ...COUNTED_WHEN_PRESENT.filter((action) => counts[action] > 0)]
  const failed = status === 'failed'
  const needsInit = useWorkspace((workspace) => workspace.problem?.remedy === 'init') && failed
  return (
    <button
      className="quiet-button plan-summary"
      data-plan={source}
      onClick={() => panes.showSidebar(failed || errored ? 'findings' : 'causes')}
    >
      {needsInit ? (
        <span className="muted">Not initialised</span>
      ) : failed || errored ? (
        <span className="tone-error">Plan failed</span>
      ) : (
        <span className="muted">Plan</span>
      )}
      {!failed &&
        actions.map((action) => (
          <b key={action} className={counts[action] > 0 ? `tone-${action}` : 'muted'} title={`${counts[action]} to ${action}`}>
            {ACTION_SYMBOLS[action] + counts[action]}
          </b>
        ))}
      {source === 'recorded' && <span className="pill tone-info">recorded</span>}
      {source === 'file' && (
        <span className="pill tone-info plan-file ellipsis" title={fileName}>
          from {fileName}
        </span>
      )}
      {(source === 'run' || source === 'cache') && (
        <span className="muted">
          {source === 'cache' && 'cached, '}
          <Elapsed since={finishedAt} /> ago
        </span>
      )}
      {status === 'partial' && (
        <span className="pill tone-warning" title="Terraform did not plan everything">
          partial
        </span>
      )}
      {stale && (
        <span className="pill tone-warning" title="The files or settings have changed since this plan">
          stale
        </span>
      )}
    </button>
  )
}

export function RunStatus({ workspace: { activity, plan } }: { workspace: WorkspaceState }): ReactNode {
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
          <span className="ellipsis">{activity.message}</span>
        </button>
      )}
      {plan && <PlanSummary plan={plan} />}
      {activity ? <CommandButton command="cancel" icon={Square} /> : <CommandButton command="plan" icon={Play} />}
    </>
  )
}
