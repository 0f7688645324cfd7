import { useEffect, useEffectEvent, useState } from 'react'
import type { Params, Problem, RequestName, Result, WorkspaceState } from '../../shared/api'
import { ask, problemOf } from '../backend'
import { isStale } from './lifetime'
import { useWorkbench } from './workbench'

export interface Query<Value> {
  value: Value | undefined
  problem: Problem | null
  loading: boolean
}

/**
 * Asks again when the parameters or the workspace's revision change, and keeps the old value meanwhile.
 * `revisionOf` names a narrower revision, for answers that do not follow typing. `null` parameters ask nothing.
 */
export function useQuery<Name extends RequestName>(
  name: Name,
  params: Params<Name> | null,
  revisionOf: (workspace: WorkspaceState) => string | number | undefined = (workspace) => workspace.revision,
): Query<Result<Name>> {
  const key = useWorkbench(({ workspace }) =>
    workspace?.analysed && params ? JSON.stringify([name, params, workspace.folder, workspace.root, revisionOf(workspace)]) : null,
  )
  const [answer, setAnswer] = useState<{ key?: string; value?: Result<Name>; problem?: Problem }>({})
  const request = useEffectEvent((signal: AbortSignal) => params && ask(name, params, signal))

  useEffect(() => {
    if (key === null) return undefined
    const question = new AbortController()
    request(question.signal)?.then(
      (value) => setAnswer({ key, value }),
      (error: unknown) => isStale(error) || setAnswer({ key, problem: problemOf(error) }),
    )
    return () => question.abort()
  }, [key])

  if (key === null) return { value: undefined, problem: null, loading: false }
  return { value: answer.value, problem: answer.problem ?? null, loading: answer.key !== key }
}
