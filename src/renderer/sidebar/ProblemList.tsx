import type { ReactNode } from 'react'
import type { Diagnostic } from '../../core/range'
import { reveal } from '../state/selection'
import { showDetails } from '../state/shell'
import { SeverityIcon } from '../widgets/Banner'
import { Empty } from '../widgets/Empty'
import { VirtualList } from '../widgets/VirtualList'

export function ProblemList({ diagnostics }: { diagnostics: Diagnostic[] }): ReactNode {
  if (diagnostics.length === 0)
    return <Empty title="No problems" advice="Errors and warnings from the source and from a current plan are listed here." />
  return (
    <VirtualList label="Problems" items={diagnostics}>
      {({ severity, summary, detail, range }) => (
        <button className="list-row problem-row" onClick={() => (range ? reveal(range) : showDetails('output'))}>
          <SeverityIcon severity={severity} />
          <span>
            {summary}
            <small className="muted">{detail}</small>
            {range && <small className="problem-place">{`${range.filename}:${range.start.line}`}</small>}
          </span>
        </button>
      )}
    </VirtualList>
  )
}
