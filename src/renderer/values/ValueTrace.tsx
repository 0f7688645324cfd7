import * as Tabs from '@radix-ui/react-tabs'
import { useState, type ReactNode } from 'react'
import type { ValuePath, ValueSubject } from '../../core/results/value'
import { StepList } from '../details/StepList'
import { useQuery } from '../state/query'
import { Empty } from '../widgets/Empty'
import { ValueText } from './ValueText'
import { valuesRevision } from './words'

const QUESTIONS = [
  { request: 'valueOrigin', title: 'Where it comes from', none: 'No source was found for it.' },
  { request: 'valueUses', title: 'What uses it', none: 'No use of it was found.' },
] as const

interface Part {
  subject: ValueSubject
  path: ValuePath
}

function Answer({ question: { request, none }, part }: { question: (typeof QUESTIONS)[number]; part: Part }): ReactNode {
  const { value: answer, problem, loading } = useQuery(request, part, valuesRevision)
  if (problem) return <Empty title={problem.title} advice={problem.advice} />
  if (answer === null) return <Empty title="That part is gone" advice="Choose another in the tree." />
  return (
    <div className="value-steps" aria-busy={loading}>
      {answer && <StepList steps={answer.steps} />}
      {answer?.notes.map((note) => (
        <p key={note} className="muted">
          {note}
        </p>
      ))}
      {answer?.steps.length === 0 && answer.notes.length === 0 && <p className="muted">{none}</p>}
    </div>
  )
}

/** The selected part, traced backwards or forwards. */
export function ValueTrace({ name, ...part }: Part & { name: string }): ReactNode {
  const [asked, setAsked] = useState<string>('valueOrigin')
  const node = useQuery('valuePage', { ...part, offset: 0, limit: 0 }, valuesRevision).value?.node
  return (
    <Tabs.Root className="value-trace" value={asked} onValueChange={setAsked}>
      <div className="value-tools">
        <Tabs.List aria-label="Trace">
          {QUESTIONS.map(({ request, title }) => (
            <Tabs.Trigger key={request} className="pane-tab" value={request}>
              {title}
            </Tabs.Trigger>
          ))}
        </Tabs.List>
        <span className="mono muted ellipsis" title={name}>
          {name}
        </span>
      </div>
      {QUESTIONS.map((question) => (
        <Tabs.Content key={question.request} className="pane-body" value={question.request}>
          {node && (node.size === undefined || node.reason) && (
            <p className="value-summary">
              {node.size === undefined && (
                <span className="mono">
                  <ValueText value={node} />
                </span>
              )}
              {node.reason}
            </p>
          )}
          <Answer question={question} part={part} />
        </Tabs.Content>
      ))}
    </Tabs.Root>
  )
}
