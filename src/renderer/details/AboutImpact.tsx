import { useState, type ReactNode } from 'react'
import { counted, listOf } from '../../core/base/words'
import { byEffect } from '../../core/impact/effects'
import type { Affected } from '../../core/impact/impact'
import { ReaderBlocks } from '../downstream/ReaderBlocks'
import { useQuery } from '../state/query'
import { Dotted } from '../widgets/Dotted'
import { StepList } from './StepList'

const PAGE = 40
const MAX_NAMED = 20

function AffectedList({ title, affected }: { title: string; affected: Affected[] }): ReactNode {
  const [shown, setShown] = useState(PAGE)
  return (
    <section aria-label={title}>
      <h3>
        {title}: {affected.length}
      </h3>
      {affected.slice(0, shown).map(({ address, steps, instances = [] }) => (
        <details key={address} className="affected" open={affected.length === 1}>
          <summary className="mono">
            <Dotted text={instances.length === 1 ? (instances[0] ?? address) : address} />
            {instances.length > 1 && (
              <span className="muted" title={listOf(instances, MAX_NAMED)}>
                {' '}
                {counted(instances.length, 'instance')}
              </span>
            )}
          </summary>
          <StepList steps={steps} />
        </details>
      ))}
      {affected.length > shown && (
        <button className="subject-link" onClick={() => setShown(shown + PAGE)}>
          Show more of {counted(affected.length, 'block')}
        </button>
      )}
    </section>
  )
}

export function AboutImpact({ address }: { address: string }): ReactNode {
  const { value: impact, problem } = useQuery('impact', { address })
  return (
    <>
      <h2>
        What if <span className="mono">{address}</span> changes?
      </h2>
      {problem && <p className="muted">{`${problem.title} ${problem.advice}`}</p>}
      {impact && (
        <p className="muted">
          {impact.defers.length + impact.mayChange.length === 0 && 'Its values reach nothing else in this root. '}
          {impact.basis === 'plan'
            ? 'Predicted from the last plan’s values and instances.'
            : 'From the source alone. A plan would narrow it down.'}
        </p>
      )}
      {impact && (
        <div className="subject-columns">
          {impact.defers.length > 0 && <AffectedList title="Read during apply" affected={impact.defers} />}
          {byEffect(impact.mayChange).map((group) => (
            <AffectedList key={group.title} {...group} />
          ))}
          <ReaderBlocks addresses={[impact.address, ...impact.mayChange.map((each) => each.address)]} />
        </div>
      )}
    </>
  )
}
