import type { Step } from '../results/step'
import type { CitedDependency } from './types'

/** What some steps travel in the graph. */
export function linksOf(steps: Step[]): CitedDependency[] {
  return steps.flatMap(({ edge, ranges }) => (edge ? { ...edge, ranges } : []))
}
