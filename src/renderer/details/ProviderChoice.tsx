import type { ReactNode } from 'react'
import { useQuery } from '../state/query'
import { StepList } from './StepList'

/** Shows nothing for a block that has no provider, or that the source no longer holds. */
export function ProviderChoice({ address }: { address: string }): ReactNode {
  const { value: choice } = useQuery('provider', { address })
  return (
    choice && (
      <section aria-label="Provider configuration">
        <h3>Provider configuration</h3>
        <p className="mono">{choice.provider}</p>
        <StepList steps={choice.steps} />
      </section>
    )
  )
}
