import type { ReactNode } from 'react'
import { counted } from '../../core/base/words'
import type { GraphVerdict } from '../../core/graph/types'
import { useRoot, useWorkspace } from '../state/hooks'
import { Empty } from '../widgets/Empty'

function Pairs({ heading, pairs }: { heading: string; pairs: GraphVerdict['missing'] }): ReactNode {
  const { selection } = useRoot()
  if (pairs.length === 0) return null
  return (
    <>
      <h2 className="list-heading">{heading}</h2>
      {pairs.map(({ from, to }) => (
        <button key={`${from} ${to}`} className="list-row mono" onClick={() => selection.inspect({ kind: 'path', from, to })}>
          {from} <span className="muted">waits for</span> {to}
        </button>
      ))}
    </>
  )
}

export function GraphCheck({ verdict }: { verdict: GraphVerdict | null }): ReactNode {
  const running = useWorkspace((workspace) => workspace.activity?.kind === 'graph')
  if (!verdict) {
    return (
      <Empty
        title={running ? 'Checking…' : 'Not checked yet'}
        advice="Whyform builds its graph from the source. After a plan, it compares that graph with terraform graph."
      />
    )
  }
  if (verdict.agrees)
    return (
      <Empty
        title="terraform graph agrees"
        advice={`Both find the same dependencies across ${counted(verdict.resourceCount, 'resource')}.`}
      />
    )
  return (
    <div className="graph-check">
      <p>terraform graph disagrees with Whyform. Believe Terraform about these dependencies; each list stops at 50.</p>
      <Pairs heading="Only Terraform finds" pairs={verdict.missing} />
      <Pairs heading="Only Whyform finds" pairs={verdict.invented} />
    </div>
  )
}
