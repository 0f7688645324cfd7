import type { ReactNode } from 'react'
import { cures } from '../../core/fix/relevance'
import type { Step } from '../../core/results/step'
import { StepList } from '../details/StepList'
import { FixOffers } from '../fixes/FixOffers'
import { isLoop } from '../state/findings'
import { useFindings, useRoot } from '../state/hooks'
import { SeverityIcon } from '../widgets/Banner'
import { Place } from '../widgets/Place'

function Section({ title, steps = [], ranked }: { title: string; steps: Step[] | undefined; ranked?: boolean }): ReactNode {
  return (
    steps.length > 0 && (
      <section aria-label={title} className={ranked ? 'ranked-steps' : undefined}>
        <h3>{title}</h3>
        <StepList steps={steps} />
      </section>
    )
  )
}

export function AboutFinding({ id }: { id: string }): ReactNode {
  const { selection } = useRoot()
  const finding = useFindings(({ findings }) => findings.find((each) => each.id === id))
  if (!finding) return <p className="muted">This finding is gone. One that came from a plan returns if the next plan fails too.</p>
  const { rule, severity, summary, advice, range, steps, breaks } = finding
  const ranked = breaks !== undefined && breaks.length > 1
  return (
    <>
      <header>
        <h2 className="finding-title">
          <SeverityIcon severity={severity} /> {summary}
        </h2>
        <span className="subject-tag">{rule}</span>
        {range && (
          <button className="subject-link mono" onClick={() => selection.reveal(range)}>
            <Place range={range} />
          </button>
        )}
      </header>
      <p className="finding-advice">{advice}</p>
      <FixOffers belongs={(offer) => cures(offer, finding)} />
      <div className="subject-columns">
        <Section title={isLoop(finding) ? 'The loop' : 'Why'} steps={steps} />
        <Section title={ranked ? 'Where to break it, best first' : 'Where to break it'} steps={breaks} ranked={ranked} />
      </div>
      {range && (
        <p className="muted finding-silence">
          To silence it, put <code className="mono"># whyform:ignore {rule}</code> above <Place range={range} />, or{' '}
          <code className="mono"># whyform:ignore-file {rule}</code> anywhere in that file.
          {severity === 'error' && ' An error that stops a plan is still shown.'}
        </p>
      )}
    </>
  )
}
