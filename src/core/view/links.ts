import type { Step } from '../step'
import type { CitedLink } from './types'

/** What some steps travel in the graph. */
export function linksOf(steps: Step[]): CitedLink[] {
  return steps.flatMap(({ edge, ranges }) => (edge ? { ...edge, ranges } : []))
}
