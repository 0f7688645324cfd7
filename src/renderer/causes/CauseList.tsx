import { FileJson, X } from 'lucide-react'
import { useMemo, useState, type ReactNode } from 'react'
import { counted } from '../../core/base/words'
import { hasFailed, outcomeOf, type PlanOutcome } from '../../core/results/outcome'
import type { PlanResult } from '../../core/results/plan-result'
import { LeadFinding } from '../findings/FindingList'
import { Contradictions, ExampleInvitation, NeedsPlan } from '../prediction/notices'
import { PredictionBar } from '../prediction/PredictionBar'
import { CommandButton } from '../shell/CommandButton'
import { usePrediction, useWorkspace } from '../state/hooks'
import { isPredicting } from '../state/prediction'
import { SeverityIcon } from '../widgets/Banner'
import { Empty } from '../widgets/Empty'
import { VirtualList } from '../widgets/VirtualList'
import { CauseRow } from './CauseRow'
import { rowsOf } from './rows'
import './causes.css'

function NoPlan(): ReactNode {
  const planning = useWorkspace((workspace) => workspace.activity?.kind === 'plan')
  if (planning) return <Empty title="Planning…" advice="Each change will be listed here, under its cause." />
  return (
    <Empty
      title="No plan yet"
      advice="A plan shows what Terraform would change. Whyform never applies it. After one, your edits are predicted as you type."
    >
      <CommandButton command="plan" />
      <CommandButton command="open-plan" />
    </Empty>
  )
}

/** What the reader should know before believing the list. */
function Notices({ plan: { status, warnings, baseline, contradictions = [] } }: { plan: PlanResult }): ReactNode {
  const origin = useWorkspace((workspace) => workspace.plan)
  const predicting = usePrediction(isPredicting)
  const notices = status === 'partial' && warnings.length === 0 ? ['This plan is partial, so more may change.'] : warnings
  return (
    <div className="plan-notices" role="status">
      <Contradictions found={contradictions} />
      <NeedsPlan />
      {origin?.source === 'recorded' && (
        <p className="note">
          <SeverityIcon severity="info" />
          <span>This plan was recorded with the example. Install Terraform or OpenTofu to plan your own edits.</span>
        </p>
      )}
      {origin?.source === 'file' && (
        <p className="note">
          <SeverityIcon severity="info" />
          <span>
            This plan is from the file <b>{origin.fileName}</b>. Saving does not update it.
          </span>
          <CommandButton command="close-plan" icon={X} look="icon-button" />
        </p>
      )}
      {notices.map((notice) => (
        <p key={notice} className="note">
          <SeverityIcon severity="warning" />
          <span>{notice}</span>
        </p>
      ))}
      {baseline?.advice && !predicting && (
        <p className="note">
          <SeverityIcon severity="info" />
          <span>{baseline.advice}</span>
        </p>
      )}
    </div>
  )
}

function NoChanges({ outcome }: { outcome: PlanOutcome }): ReactNode {
  const stale = useWorkspace((workspace) => workspace.plan?.stale)
  const needsInit = useWorkspace((workspace) => workspace.problem?.remedy === 'init')
  if (needsInit) return <Empty title="A plan needs init first" advice="The graph and the findings work without it." />
  if (outcome === 'complete')
    return <Empty title="No changes" advice={stale ? 'This plan is older than your edits.' : 'The plan changes nothing.'} />
  return (
    <Empty
      title={hasFailed(outcome) ? 'Terraform could not finish the plan' : 'No changes in the part that was planned'}
      advice="The graph and the editor still work."
    >
      <CommandButton command={stale ? 'plan' : 'show-findings'} />
    </Empty>
  )
}

/** What the edits are counted from. */
function BaselineLine({ plan: { baseline, edits = [], changes, outputs, status } }: { plan: PlanResult }): ReactNode {
  const since = baseline?.base ?? baseline?.label
  if (since === undefined) return null
  const count = edits.filter(({ onBase }) => !onBase).length
  const isQuiet = changes.length + outputs.length === 0 && status === 'complete'
  return (
    <p className="baseline muted">
      {isQuiet && 'No changes. '}
      {count === 0 ? 'No edits' : counted(count, 'edit')} since <b>{since}</b>
    </p>
  )
}

function Causes({ plan }: { plan: PlanResult }): ReactNode {
  const [filter, setFilter] = useState('')
  const [toggled, setToggled] = useState<ReadonlySet<string>>(new Set())
  const spared = usePrediction((state) => (isPredicting(state) ? state.prediction?.spared : undefined))
  const familiar = usePrediction((state) => state.familiar)
  const rows = useMemo(() => rowsOf(plan, filter, toggled, spared, familiar), [plan, filter, toggled, spared, familiar])
  const toggle = (id: string): void =>
    setToggled(new Set(toggled.has(id) ? [...toggled].filter((other) => other !== id) : [...toggled, id]))
  if (rows.length === 0 && filter === '') return <NoChanges outcome={outcomeOf(plan)} />
  return (
    <>
      <div className="cause-tools">
        <input
          className="input"
          type="search"
          aria-label="Filter causes"
          placeholder="Filter causes and changes"
          value={filter}
          onChange={(event) => setFilter(event.target.value)}
        />
        <CommandButton command="open-plan" icon={FileJson} look="icon-button" />
      </div>
      {!spared && <BaselineLine plan={plan} />}
      {rows.length === 0 ? (
        <Empty title="Nothing matches" advice="Try part of an address, a place such as main.tf:4, or an action such as replaced." />
      ) : (
        <VirtualList label="Causes" items={rows}>
          {(row) => <CauseRow row={row} onToggle={toggle} />}
        </VirtualList>
      )}
    </>
  )
}

export function CauseList({ plan }: { plan: PlanResult | null }): ReactNode {
  return (
    <>
      <PredictionBar />
      {plan && <Notices plan={plan} />}
      <LeadFinding />
      {plan ? <Causes plan={plan} /> : <NoPlan />}
      <ExampleInvitation />
    </>
  )
}
