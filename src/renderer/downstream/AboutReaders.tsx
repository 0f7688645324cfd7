import { LoaderCircle, Waypoints } from 'lucide-react'
import type { ReactNode } from 'react'
import { useStore } from 'zustand'
import { ACTION_SYMBOLS, ACTIONS, predicateOf } from '../../core/base/actions'
import { joinPath } from '../../core/base/paths'
import { counted } from '../../core/base/words'
import { readerSummary, readerTitle } from '../../core/report/downstream'
import type { ForeseenRoot } from '../../core/results/downstream'
import { changeIdOf } from '../../core/results/identity'
import { stepsOf, type PlanResult } from '../../core/results/plan-result'
import { StepList } from '../details/StepList'
import { useRoot } from '../state/hooks'
import { useQuery } from '../state/query'
import { attempt } from '../state/shell'
import { useWorkbench } from '../state/workbench'
import { Dotted } from '../widgets/Dotted'
import './downstream.css'

const MAX_CHANGES = 100

function Reader({ reader }: { reader: ForeseenRoot }): ReactNode {
  const { prediction, failure } = reader
  const changes = (prediction?.changes ?? []).toSorted((a, b) => ACTIONS.indexOf(a.action) - ACTIONS.indexOf(b.action))
  return (
    <section aria-label={`Prediction for ${reader.root}`}>
      <p className="cause-facts">
        <span className="pill prediction-tag">prediction</span>
        <b>{readerTitle(reader)}</b>
        <span className={failure ? 'tone-error' : 'muted'}>{readerSummary(reader)}</span>
      </p>
      {failure && <p className="muted">{failure}</p>}
      {prediction?.warnings.map((warning) => (
        <p key={warning} className="tone-warning">
          {warning}
        </p>
      ))}
      {changes.slice(0, MAX_CHANGES).map((change) => (
        <details key={changeIdOf(change)} className="affected">
          <summary>
            <span className={`mono tone-${change.action}`}>{ACTION_SYMBOLS[change.action]}</span>{' '}
            <span className="mono">
              <Dotted text={change.address} />
            </span>{' '}
            <span className="muted">
              {predicateOf(change.action, change.foreseen)}
              {change.foreseen?.isPlanned && ', and is in its plan already'}
            </span>
          </summary>
          {prediction && <StepList steps={stepsOf(prediction, change)} />}
        </details>
      ))}
      {changes.length > MAX_CHANGES && (
        <p className="muted">and {counted(changes.length - MAX_CHANGES, 'more change')}, which whyform why --downstream lists.</p>
      )}
    </section>
  )
}

/** Beside a changed output: what the roots that read this one will plan once it is applied. */
export function AboutReaders({ plan }: { plan: PlanResult }): ReactNode {
  const { readers } = useRoot()
  const asked = useStore(readers.store, (state) => (state?.plan === plan ? state : null))
  const workspace = useWorkbench((state) => state.workspace)
  const isAlone = workspace?.roots.length === 1
  // The folder's only root may have readers elsewhere in the repository.
  const { value: map } = useQuery('rootMap', isAlone ? {} : null, ({ treeRevision }) => treeRevision)
  if (!workspace || (isAlone && !map?.links.some(({ root }) => root === joinPath(map.here, workspace.root)))) return null
  const { answer, problem } = asked ?? {}
  const isRunning = asked !== null && !answer && !problem
  const obstacle = workspace.trusted
    ? workspace.plan?.stale && 'Save and plan this root first.'
    : 'Trust this folder to plan its other roots.'
  return (
    <div className="readers">
      <p className="readers-offer">
        {isRunning ? (
          <span className="activity muted" role="status">
            <LoaderCircle /> {workspace.activity?.message ?? 'Starting…'}
          </span>
        ) : (
          <span>
            <Waypoints /> {obstacle || 'What will the roots that read this one plan, once it is applied?'}
          </span>
        )}
        <button
          className="button"
          disabled={!isRunning && Boolean(obstacle)}
          title={isRunning ? undefined : 'Plans each of them, and applies nothing'}
          onClick={() => (isRunning ? readers.cancel() : attempt(readers.foresee(plan)))}
        >
          {isRunning ? 'Cancel' : answer ? 'Predict again' : 'Predict downstream'}
        </button>
      </p>
      {problem && (
        <p role="alert">
          <strong className="tone-error">{problem.title}.</strong> {problem.advice}
        </p>
      )}
      {answer?.readers.length === 0 && <p className="muted">No root of this repository is known to read this one.</p>}
      {answer?.readers.map((reader) => (
        <Reader key={reader.root} reader={reader} />
      ))}
      {answer?.warnings.map((warning) => (
        <p key={warning} className="tone-warning">
          {warning}
        </p>
      ))}
    </div>
  )
}
