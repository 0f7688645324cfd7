import { useEffect } from 'react'
import type { ViewScope } from '../../core/view/types'
import type { Problem } from '../../shared/api'
import { ask } from '../backend'
import { useRoot } from '../state/hooks'
import { orNone } from '../state/prediction'
import { attempt } from '../state/shell'

/** When a view cannot be drawn because a block that it is of was renamed or deleted, goes back to the overview. */
export function useLeaveLostView(scope: ViewScope, problem: Problem | null): void {
  const { graph } = useRoot()
  useEffect(() => {
    if (!problem) return undefined
    const asking = new AbortController()
    const leaveIfLost = async (address: string): Promise<void> => {
      const matches = await orNone(ask('searchNodes', { text: address }, asking.signal))
      if (matches?.every((match) => match.address !== address)) graph.leave(address)
    }
    const addresses = scope.kind === 'path' ? [scope.from, scope.to] : 'address' in scope ? [scope.address] : []
    for (const address of addresses) attempt(leaveIfLost(address))
    return () => asking.abort()
  }, [graph, scope, problem])
}
