import { Check } from 'lucide-react'
import type { ReactNode } from 'react'
import { SubjectDetails } from '../graph/SubjectDetails'
import { useFindings, useFolder, useGraph, useOutput, usePanes, usePrediction, useSelection, useWorkspace } from '../state/hooks'
import type { Subject } from '../state/selection'
import { ValuePane } from '../values/ValuePane'
import { Empty } from '../widgets/Empty'
import { TabbedPane } from '../widgets/TabbedPane'
import { GraphCheck } from './GraphCheck'
import './details.css'

function Details(): ReactNode {
  const subject = useSelection((selection) => selection.subject)
  const scope = useGraph((graph) => graph.options.scope)
  const hasCauses = usePrediction(({ shown }) => Boolean(shown?.causes.length))
  const lead = useFindings((findings) => findings.lead?.id)
  const finding = scope.kind === 'cycle' ? scope.finding : lead
  const cause = scope.kind === 'cause' && hasCauses ? scope : null
  const shown: Subject | null = subject ?? (finding === undefined ? cause : { kind: 'finding', id: finding })
  if (shown) return <SubjectDetails key={JSON.stringify(shown)} subject={shown} />
  return (
    <Empty
      title="Click an edge to see why it exists"
      advice="The editor selects the expression that made it, and every hop is listed here."
    />
  )
}

function Output(): ReactNode {
  const output = useOutput()
  if (output.length === 0) return <Empty title="No output yet" advice="Terraform’s messages appear here as it runs, with secrets masked." />
  return (
    <div className="terraform-output" tabIndex={0} role="log" aria-label="Terraform output">
      <pre className="mono">{output.join('\n')}</pre>
    </div>
  )
}

export function DetailsPane(): ReactNode {
  const { panes } = useFolder()
  const active = usePanes((state) => state.detailsTab)
  const verdict = useWorkspace((workspace) => workspace.verdict)
  const badge = verdict?.agrees ? (
    <Check className="tone-create" role="img" aria-label="agrees" />
  ) : (
    <span className="pill tone-warning">disagrees</span>
  )
  return (
    <TabbedPane
      label="Details"
      active={active}
      onChange={(tab) => panes.showDetails(tab)}
      tabs={[
        { id: 'details', title: 'Details', content: <Details /> },
        { id: 'value', title: 'Value', content: <ValuePane /> },
        { id: 'output', title: 'Terraform output', content: <Output /> },
        { id: 'check', title: 'Graph check', badge: verdict && badge, content: <GraphCheck verdict={verdict} /> },
      ]}
    />
  )
}
