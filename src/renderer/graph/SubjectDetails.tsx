import { ArrowDownFromLine, ArrowUpFromLine, Route, Zap } from 'lucide-react'
import type { ReactNode } from 'react'
import { ACTION_SYMBOLS } from '../../core/base/actions'
import { placeOf } from '../../core/base/range'
import { MAX_PATHS } from '../../core/graph/paths'
import { ACTION_WORDS, wordsOf } from '../../core/report/editor/words'
import { changeIdOf } from '../../core/results/identity'
import type { Dependency, Steps, ViewEdge, ViewOptions } from '../../core/view/types'
import type { Problem } from '../../shared/api'
import { AboutCause } from '../causes/AboutCause'
import { AboutChange } from '../causes/AboutChange'
import { AboutEdit } from '../causes/AboutEdit'
import { explainChange } from '../causes/actions'
import { AboutImpact } from '../details/AboutImpact'
import { ProviderChoice } from '../details/ProviderChoice'
import { StepList } from '../details/StepList'
import { AboutFinding } from '../findings/AboutFinding'
import { AboutRun } from '../history/AboutRun'
import { usePrediction, useRoot, useSelection } from '../state/hooks'
import { useQuery } from '../state/query'
import type { Subject } from '../state/selection'
import { attempt } from '../state/shell'
import { RouteStepper, useRoutes } from './RouteStepper'
import { EDGE_WORDS } from './words'
import './details.css'

export function SubjectDetails({ subject }: { subject: Subject }): ReactNode {
  return (
    <div className="subject" data-subject={subject.kind}>
      {subject.kind === 'cause' && <AboutCause id={subject.id} />}
      {subject.kind === 'edit' && <AboutEdit id={subject.id} />}
      {subject.kind === 'change' && <AboutChange id={subject.id} />}
      {subject.kind === 'finding' && <AboutFinding id={subject.id} />}
      {subject.kind === 'node' && <AboutNode key={subject.address} address={subject.address} />}
      {subject.kind === 'impact' && <AboutImpact address={subject.address} />}
      {subject.kind === 'run' && <AboutRun id={subject.id} />}
      {subject.kind === 'edge' && <AboutEdge key={subject.edge.id} edge={subject.edge} view={subject.view} />}
      {subject.kind === 'path' && <AboutPath key={`${subject.from} ${subject.to}`} from={subject.from} to={subject.to} />}
    </div>
  )
}

function AboutNode({ address }: { address: string }): ReactNode {
  const root = useRoot()
  const { graph, selection } = root
  const { value: node, problem } = useQuery('nodeDetails', { address, lastPlan: usePrediction(({ prefersPlan }) => prefersPlan) })
  if (!node) return <Trouble problem={problem} />
  const { range, changes } = node
  return (
    <>
      <header>
        <h2 className="mono">{node.address}</h2>
        {range && (
          <button className="subject-link mono" onClick={() => selection.reveal(range)}>
            {placeOf(range)}
          </button>
        )}
        <span className="subject-tools">
          <button className="button" onClick={() => graph.showImpact(address)}>
            <Zap /> What if this changes?
          </button>
          <button className="button" title="Draw everything that it waits for" onClick={() => graph.focusOn(address, 'upstream')}>
            <ArrowUpFromLine /> Upstream
          </button>
          <button className="button" title="Draw everything that waits for it" onClick={() => graph.focusOn(address, 'downstream')}>
            <ArrowDownFromLine /> Downstream
          </button>
          <button className="button" onClick={() => graph.startPath(address)}>
            <Route /> Path to…
          </button>
        </span>
      </header>
      {node.opaque && <p className="muted">Whyform cannot see inside this module. Run init to install it, or check its source.</p>}
      {changes.length > 0 && (
        <ul className="subject-changes" aria-label="Planned changes" tabIndex={0}>
          {changes.map((change, index) => (
            <li key={index}>
              <b className="graph-symbol mono" data-action={change.action}>
                {ACTION_SYMBOLS[change.action]}
              </b>
              <span className="mono">{change.address}</span>{' '}
              <span className="muted">
                {change.foreseen ? wordsOf(change.action, change.foreseen) : `will be ${ACTION_WORDS[change.action]}`}
              </span>{' '}
              <button className="subject-link" onClick={() => attempt(explainChange(root, changeIdOf(change)))}>
                why?
              </button>
            </li>
          ))}
          {node.changeCount > changes.length && <li className="muted">and {node.changeCount - changes.length} more</li>}
        </ul>
      )}
      <div className="subject-columns">
        <Listing title="Waits for" {...node.dependencies} />
        <Listing title="Is waited for by" {...node.dependents} />
      </div>
      <ProviderChoice address={address} />
    </>
  )
}

function AboutEdge({ edge, view }: { edge: ViewEdge; view: ViewOptions }): ReactNode {
  const { value: hops, problem } = useQuery('viewEdge', { view, id: edge.id })
  return (
    <>
      <header>
        <Waits from={edge.from} verb="waits for" to={edge.to} />
        <span className="subject-tag">{EDGE_WORDS[edge.kind]}</span>
      </header>
      {hops && edge.count !== null && edge.count > 1 && (
        <p className="muted">
          This depends_on covers a whole module, so the one arrow stands for {edge.count} dependencies between blocks.
        </p>
      )}
      {hops === null && <p className="muted">An edit has removed this edge.</p>}
      {hops ? <Listing {...hops} /> : <Trouble problem={problem} />}
    </>
  )
}

/** The two ends may have been chosen in either order. */
function AboutPath({ from, to }: Dependency): ReactNode {
  const { routes, index, problem } = useRoutes({ from, to })
  const chosen = useSelection((state) => state.step)
  if (!routes) return <Trouble problem={problem} />
  const route = routes[index]
  if (!route) return <Waits from={from} verb="neither waits for nor is waited for by" to={to} />
  // A click on an arrow chooses its own copy of the step.
  const steps = route.steps.map((step) => (chosen && JSON.stringify(step) === JSON.stringify(chosen) ? chosen : step))
  return (
    <section className="subject-path">
      <header>
        <Waits from={route.from} verb="waits for" to={route.to} />
        <RouteStepper ends={{ from, to }} routes={routes} index={index} />
      </header>
      <StepList steps={steps} />
      {routes.length >= MAX_PATHS && <p className="muted">The search stops at {MAX_PATHS} routes each way, so there may be more.</p>}
    </section>
  )
}

function Waits({ from, verb, to }: { from: string; verb: string; to: string }): ReactNode {
  return (
    <h2>
      <span className="mono">{from}</span> <span className="subject-verb">{verb}</span> <span className="mono">{to}</span>
    </h2>
  )
}

function Listing({ title, steps, total }: Steps & { title?: string }): ReactNode {
  return (
    <section>
      {title && <h3>{title}</h3>}
      {total === 0 ? <p className="muted">Nothing</p> : <StepList steps={steps} />}
      {total > steps.length && <p className="muted">and {total - steps.length} more</p>}
    </section>
  )
}

function Trouble({ problem }: { problem: Problem | null }): ReactNode {
  return problem && <p className="muted">{`${problem.title} ${problem.advice}`}</p>
}
