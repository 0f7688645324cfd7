import { useMemo, type ReactNode } from 'react'
import { counted } from '../../core/base/words'
import { aimsAt } from '../../core/fix/relevance'
import { cascadeOf, SWEEP_WORDS, sweepOf, type CascadeRow } from '../../core/results/cascade'
import { editOf } from '../../core/results/edit-facts'
import { causeIdsOf } from '../../core/results/identity'
import { StepItem } from '../details/StepList'
import { FixOffers } from '../fixes/FixOffers'
import { PredictionTag } from '../prediction/marks'
import { useShown } from '../state/hooks'
import { EditOrigin } from './EditFacts'
import { BaseMark, CauseCounts, CauseMarks } from './marks'

const MAX_ROWS = 300

function Cascade({ rows }: { rows: CascadeRow[] }): ReactNode {
  return (
    <>
      <ol className="steps cascade" aria-label="From the cause to its effects">
        {rows.slice(0, MAX_ROWS).map((row, index) => (
          <StepItem key={index} step={row.step} row={row} />
        ))}
      </ol>
      {rows.length > MAX_ROWS && (
        <p className="muted">and {counted(rows.length - MAX_ROWS, 'more step')}. Choose a change in Causes for its own chain.</p>
      )}
    </>
  )
}

/** One sentence does for all that is swept up. Only what follows from it has a story. */
function Swept({ words, rows }: { words: string; rows: CascadeRow[] }): ReactNode {
  const stories = rows.filter(({ role }, index) => role !== 'listed' || rows[index + 1]?.parent === index)
  const count = stories.reduce((sum, { role, changes }) => sum + (role === 'listed' ? 0 : changes.length), 0)
  return (
    <>
      <p>{words}</p>
      {count > 0 && (
        <details className="affected">
          <summary>{counted(count, 'knock-on effect')}</summary>
          <Cascade rows={stories} />
        </details>
      )}
    </>
  )
}

export function AboutCause({ id }: { id: string }): ReactNode {
  const plan = useShown()
  const { cause, rows, sweep } = useMemo(() => {
    const index = plan ? causeIdsOf(plan).indexOf(id) : -1
    return { cause: plan?.causes[index], rows: plan ? cascadeOf(plan, index) : [], sweep: plan && sweepOf(plan, index) }
  }, [plan, id])
  if (!cause) return <p className="muted">The latest plan no longer has this cause.</p>
  const edit = plan && editOf(plan, cause)
  return (
    <>
      <header>
        <h2>{cause.title}</h2>
        {!edit && cause.before !== undefined && cause.after !== undefined && !cause.title.includes(cause.after) && (
          <span className="mono muted">{`${cause.before} → ${cause.after}`}</span>
        )}
        <span className="cause-facts">
          <PredictionTag />
          <CauseMarks cause={cause} />
          {cause.onBase && <BaseMark />}
          <CauseCounts cause={cause} worded />
        </span>
        {edit && <EditOrigin edit={edit} />}
      </header>
      {edit?.note && !rows[0]?.step.note?.includes(edit.note) && <p className="muted">{edit.note}</p>}
      <FixOffers belongs={aimsAt(rows.map(({ step }) => step))} />
      {sweep ? <Swept words={SWEEP_WORDS[sweep]} rows={rows} /> : <Cascade rows={rows} />}
    </>
  )
}
