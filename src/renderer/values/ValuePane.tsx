import { useEffect, useState, type ReactNode } from 'react'
import type { ValueSubject } from '../../core/results/value'
import { describeCommand } from '../shell/shortcuts'
import { useWatched } from '../state/hooks'
import { useQuery } from '../state/query'
import { Empty } from '../widgets/Empty'
import { LISTED_INSTANCES } from './store'
import { ValueBar } from './ValueBar'
import { ValueExplorer } from './ValueExplorer'
import { valuesRevision } from './words'
import './values.css'

const TYPING_PAUSE_MILLISECONDS = 200

/** A half-typed expression is malformed, so it waits for a pause. */
function useSettled(subject: ValueSubject): ValueSubject {
  const [settled, setSettled] = useState(subject)
  useEffect(() => {
    const timer = setTimeout(() => setSettled(subject), subject.kind === 'typed' ? TYPING_PAUSE_MILLISECONDS : 0)
    return () => clearTimeout(timer)
  }, [subject])
  return subject.kind === 'typed' ? settled : subject
}

export function ValuePane(): ReactNode {
  const subject = useSettled(useWatched((state) => state.subject))
  const opened = useWatched((state) => state.opened)
  const isBlank = subject.kind === 'typed' && !subject.expression.trim()
  const { value: answer, problem, loading } = useQuery('value', isBlank ? null : { subject, rows: LISTED_INSTANCES }, valuesRevision)
  // The parts are asked only of a subject that has answered, so that a mistake in it is reported once.
  const [answered, setAnswered] = useState<{ subject: ValueSubject; opened: number }>()
  if (!loading && answer && (answered?.subject !== subject || answered.opened !== opened)) setAnswered({ subject, opened })

  function body(): ReactNode {
    if (isBlank)
      return (
        <Empty
          title="See any value, and where it comes from"
          advice={`Type an expression above, hover over one in the editor, or put the cursor on one and press ${describeCommand('show-value').keys}.`}
        />
      )
    if (problem) return <Empty title={problem.title} advice={problem.advice} />
    if (answer === null) return <Empty title="No expression is there now" advice="It was removed, or is not yet complete." />
    if (!answer || !answered) return null
    if (answer.rows.length === 0) return <Empty title="It has no value" advice={answer.notes.join(' ')} />
    return (
      <>
        {answer.notes.length > 0 && <p className="note">{answer.notes.join(' ')}</p>}
        <div className="value-explorer">
          <ValueExplorer
            key={answered.subject.kind === 'typed' ? `typed ${answered.subject.expression}` : answered.opened}
            subject={answered.subject}
            expression={answer.expression}
          />
        </div>
      </>
    )
  }

  return (
    <div className="value-pane" aria-busy={loading}>
      <ValueBar answer={answer} />
      {body()}
    </div>
  )
}
