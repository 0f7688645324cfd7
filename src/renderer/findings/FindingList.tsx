import type { ReactNode } from 'react'
import type { Entry } from '../state/findings'
import { useFindings, useRoot, useSelection } from '../state/hooks'
import { SeverityIcon } from '../widgets/Banner'
import { Dotted } from '../widgets/Dotted'
import { Empty } from '../widgets/Empty'
import { Place } from '../widgets/Place'
import { VirtualList } from '../widgets/VirtualList'
import { explainFinding } from './actions'
import './findings.css'

function Row({ severity, summary, detail, range, finding }: Entry): ReactNode {
  const root = useRoot()
  const current = useSelection(({ subject }) => subject?.kind === 'finding' && subject.id === finding?.id)
  const choose = (): void =>
    finding ? explainFinding(root, finding) : range ? root.selection.reveal(range) : root.folder.panes.showDetails('output')
  return (
    <button className="list-row finding-row" data-rule={finding?.rule} aria-current={current} onClick={choose}>
      <SeverityIcon severity={severity} />
      <span>
        <span className="clamped" title={summary}>
          <Dotted text={summary} />
        </span>
        {!finding && (
          <small className="muted clamped" title={detail}>
            {detail}
          </small>
        )}
        <small>
          {range && (
            <span className="finding-place">
              <Place range={range} />
            </span>
          )}{' '}
          <span className="muted finding-rule">{finding?.rule}</span>
        </small>
      </span>
    </button>
  )
}

export function FindingList(): ReactNode {
  const entries = useFindings((state) => state.entries)
  if (entries.length === 0)
    return <Empty title="No findings" advice="Errors and hazards in the source appear here as you type, with those of a current plan." />
  return (
    <VirtualList label="Findings" items={entries}>
      {(entry) => <Row {...entry} />}
    </VirtualList>
  )
}

/** Puts the finding that matters most where the user would look for a plan. */
export function LeadFinding(): ReactNode {
  const entry = useFindings(({ entries, lead }) => lead && entries.find(({ finding }) => finding === lead))
  return (
    entry && (
      <section className="lead-finding" aria-label="Start here">
        <h2 className="list-heading">Start here</h2>
        <Row {...entry} />
      </section>
    )
  )
}
