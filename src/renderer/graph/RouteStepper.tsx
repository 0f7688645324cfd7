import { ChevronLeft, ChevronRight } from 'lucide-react'
import type { ReactNode } from 'react'
import { counted } from '../../core/base/words'
import type { Dependency, Route } from '../../core/view/types'
import type { Problem } from '../../shared/api'
import { useGraph, useRoot } from '../state/hooks'
import { useQuery } from '../state/query'
import { Tool } from './Tool'
import './route.css'

/** The routes between two ends, and which of them the graph draws. */
export function useRoutes({ from, to }: Dependency): { routes: Route[] | undefined; index: number; problem: Problem | null } {
  const { value: routes, problem } = useQuery('routes', { from, to })
  const asked = useGraph(({ options: { scope } }) => (scope.kind === 'path' && scope.from === from && scope.to === to && scope.route) || 0)
  return { routes, problem, index: Math.min(asked, (routes?.length ?? 0) - 1) }
}

export function RouteStepper({ ends, routes, index }: { ends: Dependency; routes: Route[]; index: number }): ReactNode {
  const { graph } = useRoot()
  const steps = counted(routes[index]?.steps.length ?? 0, 'step')
  const move = (by: number): void => graph.showPath(ends.from, ends.to, (index + by + routes.length) % routes.length)
  if (routes.length === 1) return <span className="route-stepper muted">{steps}</span>
  return (
    <span className="route-stepper" role="group" aria-label="Routes">
      <span aria-live="polite">
        Route {index + 1} of {routes.length} <span className="muted">· {index === 0 ? `shortest, ${steps}` : steps}</span>
      </span>
      <Tool icon={ChevronLeft} label="Previous route" onClick={() => move(-1)} />
      <Tool icon={ChevronRight} label="Next route" onClick={() => move(1)} />
    </span>
  )
}

/** For the bar above the picture. */
export function DrawnRoute({ ends }: { ends: Dependency }): ReactNode {
  const { routes, index } = useRoutes(ends)
  return routes?.length ? <RouteStepper ends={ends} routes={routes} index={index} /> : null
}
