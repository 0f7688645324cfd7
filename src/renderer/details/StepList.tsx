import type { ReactNode } from 'react'
import { ACTION_SYMBOLS } from '../../core/plan/result'
import type { Step } from '../../core/step'
import { revealStep, useSelection } from '../state/selection'
import { placeOf } from '../widgets/format'
import './step-list.css'

const INDENT = 18
const MAX_DEPTH = 8

/** `summary` and `depth` are for a step that stands in a tree, perhaps for several instances. */
export function StepItem({ step, summary = step.summary, depth = 0 }: { step: Step; summary?: string; depth?: number }): ReactNode {
  const current = useSelection((selection) => selection.step === step)
  return (
    <li data-current={current || undefined} style={{ paddingLeft: Math.min(depth, MAX_DEPTH) * INDENT }}>
      <span className={`step-marker mono tone-${step.action ?? 'link'}`}>{step.action && ACTION_SYMBOLS[step.action]}</span>
      <div className="step-body">
        <button className="step-summary" data-action={step.action} onClick={() => revealStep(step)}>
          {summary}
          {step.uncertain && <span className="pill tone-warning">likely, not proven</span>}
          {step.note && <small className="muted">{step.note}</small>}
        </button>
        <div className="step-sources">
          {step.ranges.map((range, index) => (
            <button
              key={index}
              className="step-source mono"
              title={`${placeOf(range)}\n${step.snippets[index]}`}
              onClick={() => revealStep(step, range)}
            >
              <span className="step-place ellipsis">
                <bdi>{placeOf(range)}</bdi>
              </span>
              <span className="ellipsis">{step.snippets[index]}</span>
            </button>
          ))}
        </div>
      </div>
    </li>
  )
}

export function StepList({ steps }: { steps: Step[] }): ReactNode {
  return (
    <ol className="steps">
      {steps.map((step, position) => (
        <StepItem key={position} step={step} />
      ))}
    </ol>
  )
}
