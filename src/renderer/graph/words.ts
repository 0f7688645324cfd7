import type { ViewScope, ViewEdgeKind } from '../../core/view/types'

export const EDGE_WORDS: Record<ViewEdgeKind, string> = {
  reference: 'reference',
  depends_on: 'depends_on',
  provider: 'provider configuration',
  implied: 'added by Terraform',
  ordering: 'order from state or plan',
}

export function titleOf(scope: Exclude<ViewScope, { kind: 'cause' }>): string {
  if (scope.kind === 'overview') return 'Overview'
  if (scope.kind === 'cycle') return 'Cycle'
  if (scope.kind === 'finding') return 'The finding’s steps'
  if (scope.kind === 'impact') return `If ${scope.address} changes`
  if (scope.kind === 'path') return 'Path'
  return `${{ upstream: 'Upstream of', downstream: 'Downstream of', both: 'Around' }[scope.direction]} ${scope.address}`
}
