import { useState, type ReactNode } from 'react'
import type { RunSummary } from '../../shared/api'
import { ask } from '../backend'
import { Counts } from '../causes/marks'
import { useRoot, useSelection } from '../state/hooks'
import { useQuery } from '../state/query'
import { askUser, attempt } from '../state/shell'
import { Empty } from '../widgets/Empty'
import { VirtualList } from '../widgets/VirtualList'
import { timeOf } from './time'

export function HistoryList(): ReactNode {
  const { selection } = useRoot()
  const [clearings, setClearings] = useState(0)
  const { value: runs } = useQuery('listRuns', {}, ({ plan }) => `${plan?.id} ${clearings}`)
  const chosen = useSelection(({ subject }) => subject?.kind === 'run' && subject.id)
  if (!runs) return null
  if (runs.length === 0)
    return <Empty title="No runs yet" advice="Each plan is kept here with its source, so that you can see what a save changed." />

  async function clear(): Promise<void> {
    if (!(await askUser('Clear the history?', 'Every stored run of this root module is deleted.', ['Clear']))) return
    await ask('clearRuns', {})
    selection.inspect(null)
    setClearings(clearings + 1)
  }

  return (
    <>
      <VirtualList label="Runs" items={runs}>
        {({ id, finishedAt, counts }: RunSummary) => (
          <button
            className="list-row cause-facts"
            data-run={id}
            aria-current={id === chosen}
            onClick={() => selection.inspect({ kind: 'run', id })}
          >
            {timeOf(finishedAt)}
            {Object.values(counts).some(Boolean) ? <Counts counts={counts} /> : <span className="muted">no changes</span>}
          </button>
        )}
      </VirtualList>
      <button className="list-row muted" onClick={() => attempt(clear())}>
        Clear the history…
      </button>
    </>
  )
}
