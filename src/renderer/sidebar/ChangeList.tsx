import { useMemo, type ReactNode } from 'react'
import { ACTION_SYMBOLS, ACTIONS, type Action, type Change, type PlanResult } from '../../core/plan/result'
import { CommandButton } from '../shell/CommandButton'
import { inspect, useSelection } from '../state/selection'
import { useWorkbench } from '../state/workbench'
import { Empty } from '../widgets/Empty'
import { VirtualList } from '../widgets/VirtualList'

const HEADINGS: Record<Action, string> = {
  delete: 'Destroyed',
  replace: 'Replaced',
  forget: 'Forgotten',
  update: 'Updated in place',
  create: 'Created',
  read: 'Read during apply',
}
const MODULE_PREFIX = /^(?:module\.[^.[]+(?:\[(?:\d+|"(?:[^"\\]|\\.)*")\])?\.)*/

function ChangeRow({ change: { address, block, action } }: { change: Change }): ReactNode {
  const current = useSelection(({ subject }) => subject?.kind === 'node' && subject.address === block)
  const prefix = MODULE_PREFIX.exec(address)?.[0] ?? ''
  return (
    <button
      className="list-row change-row"
      data-change={address}
      data-action={action}
      aria-current={current}
      title={address}
      onClick={() => inspect({ kind: 'node', address: block })}
    >
      <b className={`mono tone-${action}`}>{ACTION_SYMBOLS[action]}</b>
      <span>
        {address.slice(prefix.length)}
        {prefix && <small className="muted">{prefix.slice(0, -1)}</small>}
      </span>
    </button>
  )
}

function NoPlan(): ReactNode {
  const planning = useWorkbench(({ workspace }) => workspace?.activity?.kind === 'plan')
  if (planning) return <Empty title="Planning…" advice="The changes will be listed here." />
  return (
    <Empty title="No plan yet" advice="A plan shows what Terraform would change. Whyform never applies it.">
      <CommandButton command="plan" />
    </Empty>
  )
}

export function ChangeList({ plan }: { plan: PlanResult | null }): ReactNode {
  const stale = useWorkbench(({ workspace }) => workspace?.plan?.stale)
  const rows = useMemo(
    () =>
      ACTIONS.flatMap((action) => {
        const changes = plan?.changes.filter((change) => change.action === action) ?? []
        return changes.length > 0 ? [`${HEADINGS[action]} · ${changes.length}`, ...changes] : []
      }),
    [plan],
  )
  if (!plan) return <NoPlan />
  if (plan.status !== 'complete' && rows.length === 0) {
    return (
      <Empty title="Terraform could not finish the plan" advice="The graph and the editor still work.">
        <CommandButton command={stale ? 'plan' : 'show-problems'} />
      </Empty>
    )
  }
  if (rows.length === 0)
    return <Empty title="No changes" advice={stale ? 'This plan is older than your edits.' : 'The plan changes no resource.'} />
  return (
    <>
      {plan.status === 'partial' && <p className="note">This plan is partial, so more may change.</p>}
      <VirtualList label="Planned changes" items={rows}>
        {(row) => (typeof row === 'string' ? <h2 className="list-heading">{row}</h2> : <ChangeRow change={row} />)}
      </VirtualList>
    </>
  )
}
