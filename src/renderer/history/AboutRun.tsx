import { useState, type ReactNode } from 'react'
import { ACTION_SYMBOLS, ACTIONS } from '../../core/base/actions'
import { groupBy } from '../../core/base/collections'
import { counted } from '../../core/base/words'
import { isConfiguration } from '../../core/config/module-files'
import { headlineOf } from '../../core/report/headline'
import { changeSummariesOf, type ChangeSummary } from '../../core/results/compare'
import type { FileEdit } from '../../core/results/fix'
import { outcomeOf } from '../../core/results/outcome'
import { useQuery } from '../state/query'
import { SeverityIcon } from '../widgets/Banner'
import { Dotted } from '../widgets/Dotted'
import { FileDiffs } from '../widgets/FileDiffs'
import { Menu, MenuChoices } from '../widgets/Menu'
import { Modal } from '../widgets/Modal'
import { runLabel } from './RunRow'

const MAX_LISTED = 100
/** A stored run never changes, so it is asked for once. */
const FIXED = (): number => 0

/** Resources come worst first, then outputs and moves. */
const rankOf = ({ kind, action }: ChangeSummary): number => (kind === 'resource' && action ? ACTIONS.indexOf(action) : ACTIONS.length)

function Changes({ title, changes }: { title: string; changes: ChangeSummary[] }): ReactNode {
  if (changes.length === 0) return null
  return (
    <section aria-label={title}>
      <h3>{title}</h3>
      {[...groupBy(changes.toSorted((a, b) => rankOf(a) - rankOf(b)).slice(0, MAX_LISTED), ({ cause }) => cause)].map(
        ([cause, members]) => (
          <div key={cause ?? ''} className="run-cause">
            <p className="clamped" title={cause}>
              {cause ?? <span className="muted">No cause recorded</span>}
            </p>
            <ul className="plain-list mono">
              {members.map(({ action, address }, index) => (
                <li key={index}>
                  <b className={`tone-${action ?? 'info'}`}>{action ? ACTION_SYMBOLS[action] : '→'}</b>{' '}
                  <span>
                    <Dotted text={address} />
                  </span>
                </li>
              ))}
            </ul>
          </div>
        ),
      )}
      {changes.length > MAX_LISTED && <p className="muted">and {changes.length - MAX_LISTED} more</p>}
    </section>
  )
}

export function AboutRun({ id }: { id: number }): ReactNode {
  const { value: runs = [] } = useQuery('listRuns', {}, ({ plan }) => plan?.id)
  const [chosen, setChosen] = useState<number>()
  const [shown, setShown] = useState<{ title: string; files: FileEdit[] }>()
  const previous = runs.find((run) => run.id === id)?.previous
  const other = chosen ?? previous
  const { value: run, problem } = useQuery('readRun', { id }, FIXED)
  const { value: comparison } = useQuery(
    'compareRuns',
    other === undefined ? null : { before: Math.min(id, other), after: Math.max(id, other) },
    FIXED,
  )
  if (!run) return problem && <p className="muted">{problem.title}</p>
  const { result, sources } = run
  const others = runs.filter((each) => each.id !== id).map((each) => ({ value: String(each.id), label: runLabel(each) }))
  const lead = other !== previous ? 'The later run' : comparison?.files.length ? 'This save' : 'This run'
  const edited = new Set(comparison?.files.map(({ path }) => path))
  const interestOf = (path: string): number => (edited.has(path) ? 2 : isConfiguration(path) ? 1 : 0)
  const asItWas = sources
    .map(([path, text]) => ({ path, before: text, after: text }))
    .toSorted((a, b) => interestOf(b.path) - interestOf(a.path) || a.path.split('/').length - b.path.split('/').length)
  const planned = changeSummariesOf(result)
  const isAllAdded = id > (other ?? id) && comparison?.added.length === planned.length
  const isWhole = outcomeOf(result) === 'complete'
  return (
    <>
      <header>
        <h2>{comparison ? `${lead} ${comparison.summary}` : headlineOf(result)}</h2>
        <span className="subject-tools">
          {others.length > 0 && (
            <Menu
              title="Compare with another run"
              label={`Compared with ${others.find(({ value }) => value === String(other))?.label ?? 'nothing'}`}
            >
              <MenuChoices value={String(other)} options={others} onChange={(value) => setChosen(Number(value))} />
            </Menu>
          )}
          {comparison && comparison.files.length > 0 && (
            <button className="button" onClick={() => setShown({ title: 'What was edited between the two runs', files: comparison.files })}>
              {counted(comparison.files.length, 'edited file')}
            </button>
          )}
          <button className="button" onClick={() => setShown({ title: 'The source as it was', files: asItWas })}>
            Source as it was
          </button>
        </span>
      </header>
      {comparison && comparison.remarks.length > 0 && <p>{comparison.remarks.join(' ')}</p>}
      {comparison && comparison.differences.length > 0 && (
        <p className="run-differences">
          <SeverityIcon severity="warning" />
          <span>These runs may not be comparable: {comparison.differences.join('; ')}.</span>
        </p>
      )}
      <div className="subject-columns">
        <Changes title="Still planned after the state changed, as by an apply" changes={comparison?.returned ?? []} />
        <Changes title="Added" changes={comparison?.added ?? []} />
        <Changes title="Removed" changes={comparison?.removed ?? []} />
        <Changes title="With other values" changes={comparison?.altered ?? []} />
        <Changes title="Unconfirmed, as the later plan is not whole" changes={comparison?.unconfirmed ?? []} />
        <Changes title="Not listed in the earlier plan, which is not whole" changes={comparison?.uncovered ?? []} />
        {!isAllAdded && <Changes title={isWhole ? 'All that this run planned' : 'The part that this run planned'} changes={planned} />}
      </div>
      {shown && (
        <Modal wide title={shown.title} detail="Secrets are masked." onClose={() => setShown(undefined)}>
          <FileDiffs files={shown.files} />
          <footer>
            <button className="button" onClick={() => setShown(undefined)}>
              Close
            </button>
          </footer>
        </Modal>
      )}
    </>
  )
}
