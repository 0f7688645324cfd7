import { causeIdsOf, onlyAdds } from '../../core/results/identity'
import type { Cause, PlanResult } from '../../core/results/plan-result'
import { isPlannedCause } from '../../core/results/prediction'
import { linksOf } from '../../core/view/links'
import type { ViewScope } from '../../core/view/types'
import { isFamiliar, NONE_FAMILIAR } from '../causes/familiar'
import { isLoop, type ListedFinding } from '../state/findings'

export const OVERVIEW: ViewScope = { kind: 'overview' }

/** What is drawn while there is no prediction. Predictions never change it, so the order in which results arrive does not matter. */
export interface Home {
  scope: ViewScope
  /** The user has picked it, so a new plan must leave it alone. */
  chosen: boolean
}

export function cycleScopeOf(finding: ListedFinding): ViewScope | undefined {
  return isLoop(finding) ? { kind: 'cycle', finding: finding.id, links: linksOf(finding.steps) } : undefined
}

/** Tells one cause or cycle from another. */
export function nameOf(scope: ViewScope): string {
  return scope.kind === 'cause' ? scope.id : scope.kind === 'cycle' ? scope.finding : scope.kind
}

function causeScopesOf(plan: PlanResult | null, isWanted: (cause: Cause, id: string) => boolean = () => true): ViewScope[] {
  if (!plan) return []
  return causeIdsOf(plan).flatMap((id, at): ViewScope[] => (isWanted(plan.causes[at]!, id) ? [{ kind: 'cause', id }] : []))
}

/** A cycle is drawn first, then a new edit that does more than add, then the cause on show, and else the worst. */
export function homeAfter(home: Home, plan: PlanResult | null, previous: PlanResult | null, findings: ListedFinding[]): Home {
  const { scope, chosen } = home
  const isGone = scope.kind === 'finding' && !findings.some(({ id }) => id === scope.finding)
  if (chosen && scope.kind !== 'cause' && scope.kind !== 'cycle' && !isGone) return home
  const loops = (failing: boolean): ViewScope[] =>
    findings.flatMap((finding) => ((finding.severity === 'error') === failing && cycleScopeOf(finding)) || [])
  const causes = causeScopesOf(plan)
  const isSame = (other: ViewScope): boolean => nameOf(other) === nameOf(scope)
  const same = [...loops(true), ...causes, ...loops(false)].find(isSame)
  if (chosen && same) return { scope: same, chosen }
  const known = new Set(previous && causeIdsOf(previous))
  const edits = previous?.causes.length
    ? causeScopesOf(plan, (cause, id) => cause.kind === 'edit' && !known.has(id) && !onlyAdds(cause))
    : []
  // A loop that only might fail gives way to a plan that works.
  const next = loops(true)[0] ?? edits[0] ?? causes.find(isSame) ?? causes[0] ?? loops(false)[0]
  return { scope: next ?? (scope.kind === 'cause' ? scope : OVERVIEW), chosen: false }
}

/** The cause of a prediction that is drawn in place of `home`. Blocks that are only added join the picture on show instead. */
export function detourFrom({ scope, chosen }: Home, predicted: PlanResult, familiar = NONE_FAMILIAR): ViewScope | undefined {
  if (scope.kind === 'cycle' || (chosen && scope.kind !== 'cause')) return undefined
  const isFresh = (cause: Cause): boolean => !isPlannedCause(predicted, cause) && !onlyAdds(cause)
  // An edit that touches what an older cause changes makes that one fresh too.
  const fresh =
    causeScopesOf(predicted, (cause) => isFresh(cause) && !isFamiliar(cause, familiar))[0] ?? causeScopesOf(predicted, isFresh)[0]
  if (fresh || scope.kind !== 'cause') return fresh
  return causeIdsOf(predicted).includes(scope.id) ? undefined : causeScopesOf(predicted)[0]
}
