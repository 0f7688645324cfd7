import { useEffect, useState, type ReactNode } from 'react'
import type { RunSummary } from '../../shared/api'
import { ask } from '../backend'
import { useRoot, useSelection } from '../state/hooks'
import { useQuery } from '../state/query'
import { askUser, attempt } from '../state/shell'
import { Empty } from '../widgets/Empty'
import { VirtualList } from '../widgets/VirtualList'
import { RunRow } from './RunRow'

export function HistoryList(): ReactNode {
  const { selection } = useRoot()
  const [clearings, setClearings] = useState(0)
  const { value: runs } = useQuery('listRuns', {}, ({ plan }) => `${plan?.id} ${clearings}`)
  const chosen = useSelection(({ subject }) => subject?.kind === 'run' && subject.id)
  // An old run must not stand in Details beside today's causes.
  useEffect(
    () => () => {
      if (selection.store.getState().subject?.kind === 'run') selection.inspect(null)
    },
    [selection],
  )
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
        {(run: RunSummary) => (
          <RunRow run={run} chosen={run.id === chosen} onChoose={() => selection.inspect({ kind: 'run', id: run.id })} />
        )}
      </VirtualList>
      <button className="list-row muted" onClick={() => attempt(clear())}>
        Clear the history…
      </button>
    </>
  )
}
