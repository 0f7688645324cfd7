import type { ReactNode } from 'react'
import type { Step } from '../../core/step'
import { reveal } from '../state/selection'
import './step-list.css'

export function StepList({ steps }: { steps: Step[] }): ReactNode {
  return (
    <ol className="steps">
      {steps.map((step, position) => (
        <li key={position}>
          <p>
            {step.summary}
            {step.uncertain && <span className="step-guess">likely, not proven</span>}
          </p>
          {step.ranges.map((range, index) => (
            <button key={index} className="step-source mono" onClick={() => reveal(range)}>
              <span className="step-place">{`${range.filename}:${range.start.line}`}</span>
              <span className="ellipsis">{step.snippets[index]}</span>
            </button>
          ))}
        </li>
      ))}
    </ol>
  )
}
