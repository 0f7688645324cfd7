import { useState, type ReactNode } from 'react'
import { counted } from '../../core/base/words'
import type { Affected } from '../../core/impact/impact'
import { useQuery } from '../state/query'
import { Dotted } from '../widgets/Dotted'
import { StepList } from './StepList'

const PAGE = 40

function AffectedList({ title, affected, empty }: { title: string; affected: Affected[]; empty: string }): ReactNode {
  const [shown, setShown] = useState(PAGE)
  return (
    <section aria-label={title}>
      <h3>
        {title}: {affected.length}
      </h3>
      {affected.length === 0 && <p className="muted">{empty}</p>}
      {affected.slice(0, shown).map(({ address, steps }) => (
        <details key={address} className="affected" open={affected.length === 1}>
          <summary className="mono">
            <Dotted text={address} />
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
        <div className="subject-columns">
          <AffectedList title="Read during apply" affected={impact.defers} empty="No data source is certain to wait for it." />
          <AffectedList title="Could change" affected={impact.mayChange} empty="Its values reach nothing else." />
        </div>
      )}
    </>
  )
}
