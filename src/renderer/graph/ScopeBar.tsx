import { ArrowLeft, X } from 'lucide-react'
import { useMemo, type ReactNode } from 'react'
import { causeIdsOf } from '../../core/results/identity'
import { explainCause } from '../causes/actions'
import { explainFinding } from '../findings/actions'
import { PredictionTag } from '../prediction/marks'
import { useFindings, useGraph, useShown, useRoot } from '../state/hooks'
import { Menu, MenuChoices } from '../widgets/Menu'
import { cycleScopeOf, nameOf } from './following'
import { DrawnRoute } from './RouteStepper'
import { Tool } from './Tool'
import { titleOf } from './words'

/** The Causes list holds the rest. */
const MAX_CHOICES = 30
const OVERVIEW = { value: 'overview', label: 'Overview' }

export function ScopeBar(): ReactNode {
  const root = useRoot()
  const scope = useGraph((state) => state.options.scope)
  const pathStart = useGraph((state) => state.pathStart)
  const plan = useShown()
  const findings = useFindings((state) => state.findings)
  const causes = useMemo(
    () => (plan ? causeIdsOf(plan).map((value, at) => ({ value, label: `Cause: ${plan.causes[at]?.title}` })) : []),
    [plan],
  )
  if (pathStart !== null) {
    return (
      <div className="graph-scope">
        <Tool icon={X} label="Cancel the path" onClick={() => root.graph.cancelPath()} />
        <span className="ellipsis" role="status">
          Choose the other end of a path from {pathStart}
        </span>
      </div>
    )
  }
  const cycles = findings.filter(cycleScopeOf)
  const choices = [...cycles.map(({ id, summary }) => ({ value: id, label: summary })), ...causes]
  const current =
    choices.find(({ value }) => value === nameOf(scope)) ??
    (scope.kind === 'cause' ? OVERVIEW : { value: scope.kind, label: titleOf(scope) })
  const choose = (value: string): void => {
    const cycle = cycles.find(({ id }) => id === value)
    if (cycle) explainFinding(root, cycle)
    else if (value === OVERVIEW.value) root.graph.showOverview()
    else explainCause(root, value)
  }
  const atOverview = current.value === OVERVIEW.value
  if (atOverview && choices.length === 0) return null
  return (
    <div className="graph-scope">
      {!atOverview && <Tool icon={ArrowLeft} label="Back to the overview" onClick={() => root.graph.showOverview()} />}
      <Menu title="Choose what to draw" label={current.label}>
        <MenuChoices value={current.value} options={[OVERVIEW, ...choices.slice(0, MAX_CHOICES)]} onChange={choose} />
      </Menu>
      <PredictionTag />
      {scope.kind === 'path' && <DrawnRoute key={`${scope.from} ${scope.to}`} ends={scope} />}
    </div>
  )
}
