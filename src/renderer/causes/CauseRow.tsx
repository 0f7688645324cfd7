import { ArrowRight, ChevronDown, ChevronRight } from 'lucide-react'
import type { ReactNode } from 'react'
import { ACTION_SYMBOLS } from '../../core/base/actions'
import { wordsOf } from '../../core/report/editor/words'
import { changeIdOf } from '../../core/results/identity'
import { isPlanned } from '../../core/results/prediction'
import { providerNameOf } from '../../core/view/words'
import { useGraph, useRoot, useSelection } from '../state/hooks'
import { attempt } from '../state/shell'
import { Dotted } from '../widgets/Dotted'
import { Place } from '../widgets/Place'
import { explainCause, explainChange, explainEdit } from './actions'
import { CommitLine, EditPlace } from './EditFacts'
import { verdictOf } from './edits'
import { BaseMark, CauseCounts, CauseMarks, ChangeMarks } from './marks'
import type { Row } from './rows'

type RowOf<Kind> = Extract<Row, { kind: Kind }>

const MODULE_PREFIX = /^(?:module\.[^.[]+(?:\[(?:[^"\]]|"(?:[^"\\]|\\.)*")*\])?\.)*/

const prefixOf = (label: string): string => MODULE_PREFIX.exec(label)?.[0] ?? ''

function ModuleLine({ prefix }: { prefix: string }): ReactNode {
  return (
    prefix && (
      <small className="muted clamped">
        <Dotted text={prefix.slice(0, -1)} />
      </small>
    )
  )
}

function Heading({ id, cause, edit, open, onToggle }: RowOf<'cause'> & { onToggle: (id: string) => void }): ReactNode {
  const root = useRoot()
  const drawn = useGraph(({ options: { scope } }) => scope.kind === 'cause' && scope.id === id)
  return (
    <div className="cause-heading">
      <button
        className="list-row cause-row"
        data-cause={cause.kind}
        data-on-base={cause.onBase}
        aria-current={drawn}
        onClick={() => explainCause(root, id)}
      >
        <strong className="clamped" title={cause.title}>
          <Dotted text={cause.title} />
        </strong>
        <span className="cause-facts">
          <CauseCounts cause={cause} />
          <CauseMarks cause={cause} />
          <small className="muted ellipsis">{edit ? <EditPlace edit={edit} /> : cause.range && <Place range={cause.range} />}</small>
        </span>
        {edit && <CommitLine edit={edit} brief />}
      </button>
      <button className="icon-button" aria-label={`Changes caused by: ${cause.title}`} aria-expanded={open} onClick={() => onToggle(id)}>
        {open ? <ChevronDown /> : <ChevronRight />}
      </button>
    </div>
  )
}

function Changes({ label, change, changes, cause, isOnBase, underPlanned }: RowOf<'changes'>): ReactNode {
  const root = useRoot()
  const current = useSelection(({ subject }) => subject?.kind === 'change' && changes.some((each) => changeIdOf(each) === subject.id))
  const prefix = prefixOf(label)
  const isForeseen = change.foreseen !== undefined && !isPlanned(change)
  return (
    <button
      className="list-row change-row"
      data-change={label}
      data-action={change.action}
      data-certain={isForeseen ? change.foreseen?.certain : undefined}
      aria-current={current}
      title={`${label}: ${wordsOf(change.action, change.foreseen)}`}
      onClick={() => attempt(explainChange(root, changeIdOf(change), { cause }))}
    >
      <b className={`mono tone-${isPlanned(change) ? 'calm' : change.action}`}>{ACTION_SYMBOLS[change.action]}</b>
      <span>
        <span className="clamped">
          <Dotted text={label.slice(prefix.length)} />
        </span>
        <span className="change-facts">
          {isForeseen && <small className={`foreseen-verb tone-${change.action}`}>{wordsOf(change.action, change.foreseen)}</small>}
          {change.deposed !== undefined && <span className="pill">deposed</span>}
          {changes.some(({ uncertain, foreseen }) => uncertain && (foreseen?.certain ?? true)) && (
            <span className="pill tone-warning">uncertain</span>
          )}
          <ChangeMarks changes={changes} underPlanned={underPlanned} />
          {!isOnBase && changes.every(({ onBase }) => onBase) && <BaseMark />}
          {change.provider && (
            <span className="pill tone-info provider-mark" title={`Uses the provider configuration ${change.provider}`}>
              {change.provider.startsWith('module.') ? 'module’s provider' : providerNameOf(change.provider)}
            </span>
          )}
          <ModuleLine prefix={prefix} />
        </span>
      </span>
    </button>
  )
}

/** Only the last plan can tell why it was going to happen. */
function Spared({ label, change }: RowOf<'spared'>): ReactNode {
  const root = useRoot()
  const prefix = prefixOf(label)
  const explain = (): void => {
    root.prediction.preferPlan(true)
    attempt(explainChange(root, changeIdOf(change)))
  }
  return (
    <button
      className="list-row change-row"
      data-spared={label}
      title={`${label} would no longer be ${wordsOf(change.action)}`}
      onClick={explain}
    >
      <b className="mono tone-calm">{ACTION_SYMBOLS[change.action]}</b>
      <span>
        <span className="clamped">
          <Dotted text={label.slice(prefix.length)} />
        </span>
        <ModuleLine prefix={prefix} />
      </span>
    </button>
  )
}

function OtherEdit({ id, edit }: RowOf<'edit'>): ReactNode {
  const root = useRoot()
  const current = useSelection(({ subject }) => subject?.kind === 'edit' && subject.id === id)
  const { symbol, tone } = verdictOf(edit)
  return (
    <button className="list-row change-row edit-row" data-edit={edit.effect} aria-current={current} onClick={() => explainEdit(root, edit)}>
      <b className={`mono tone-${tone}`}>{symbol}</b>
      <span>
        <span className="clamped" title={edit.title}>
          <Dotted text={edit.title} />
        </span>
        <small className="muted ellipsis">
          <EditPlace edit={edit} />
        </small>
        {edit.note && <small className="muted">{edit.note}</small>}
      </span>
    </button>
  )
}

export function CauseRow({ row, onToggle }: { row: Row; onToggle: (id: string) => void }): ReactNode {
  const { selection } = useRoot()
  if (row.kind === 'cause') return <Heading {...row} onToggle={onToggle} />
  if (row.kind === 'changes') return <Changes {...row} />
  if (row.kind === 'spared') return <Spared {...row} />
  if (row.kind === 'edit') return <OtherEdit {...row} />
  if (row.kind === 'heading') return <h2 className={row.nested ? 'list-heading nested-heading' : 'list-heading'}>{row.text}</h2>
  return (
    <button className="list-row change-row" onClick={() => selection.revealStep(row.step)}>
      <b className="muted">
        <ArrowRight />
      </b>
      <span>
        <Dotted text={row.step.summary} />
      </span>
    </button>
  )
}
