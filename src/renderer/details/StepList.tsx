import { useEffect, useRef, type ReactNode } from 'react'
import { ACTION_SYMBOLS } from '../../core/base/actions'
import { citationsOf } from '../../core/report/terminal'
import { MAX_INDENT, shownStepOf, type CascadeRow } from '../../core/results/cascade'
import type { Step } from '../../core/results/step'
import type { ValueDiff } from '../../core/results/value-diff'
import { useRoot, useSelection } from '../state/hooks'
import { Dotted } from '../widgets/Dotted'
import { Place } from '../widgets/Place'
import { ValueDiffView } from '../widgets/ValueDiffView'
import './step-list.css'

const INDENT = 18

/** The planned change stands out from the reason that follows its colon. */
function Sentence({ text, planned }: { text: string; planned: boolean }): ReactNode {
  const head = planned ? (/^(?:[^":]|"(?:[^"\\]|\\.)*")*/.exec(text)?.[0] ?? '') : ''
  return (
    <>
      <b>
        <Dotted text={head} />
      </b>
      <Dotted text={text.slice(head.length)} />
    </>
  )
}

/** `row` is given for a step that stands in a tree, perhaps for several instances. `diffless` is for one whose diff is drawn beside it. */
export function StepItem({ step, row, diffless }: { step: Step; row?: CascadeRow; diffless?: boolean }): ReactNode {
  const { selection } = useRoot()
  const current = useSelection((state) => state.step === step)
  const shown = row ? shownStepOf(row) : step
  const item = useRef<HTMLLIElement>(null)
  // A step can be chosen from the graph, while it is out of sight here.
  useEffect(() => {
    if (current) item.current?.scrollIntoView({ block: 'nearest' })
  }, [current])
  return (
    <li
      ref={item}
      data-current={current || undefined}
      data-branch={(row?.startsBranch && row.role !== 'listed') || undefined}
      style={{ marginLeft: Math.min(row?.depth ?? 0, MAX_INDENT) * INDENT }}
    >
      <span className={`step-marker mono tone-${shown.action ?? 'link'}`}>{shown.action && ACTION_SYMBOLS[shown.action]}</span>
      <div className="step-body">
        <button className="step-summary" onClick={() => selection.revealStep(step)}>
          <Sentence text={shown.summary} planned={shown.action !== undefined} />
          {step.uncertain && <span className="pill tone-warning">likely, not proven</span>}
          {row?.varies && (
            <span className="pill muted" title={`The details are those of ${step.address}`}>
              shown for the first
            </span>
          )}
          {shown.note && <small className="muted">{shown.note}</small>}
        </button>
        <div className="step-sources">
          {citationsOf(shown).map(({ range, snippet }, index) => (
            <button
              key={index}
              className="step-source mono"
              title={`${range.filename}\n${snippet}`}
              onClick={() => selection.revealStep(step, range)}
            >
              <span className="step-place ellipsis ellipsis-first">
                <bdi>
                  <Place range={range} />
                </bdi>
              </span>
              <span className="clamped">{snippet}</span>
            </button>
          ))}
        </div>
        {shown.diff && !diffless && <ValueDiffView diff={shown.diff} />}
      </div>
    </li>
  )
}

/** `drawn` holds the diffs that are on screen already. */
export function StepList({ steps, drawn = [] }: { steps: Step[]; drawn?: ValueDiff[] }): ReactNode {
  return (
    <ol className="steps">
      {steps.map((step, position) => (
        <StepItem key={position} step={step} diffless={drawn.some((diff) => JSON.stringify(diff) === JSON.stringify(step.diff))} />
      ))}
    </ol>
  )
}
