import { SENSITIVE } from '../eval/marks'
import { routed } from '../eval/value'
import { valueIn, type Occurrence } from './frames'
import type { Evaluated } from './scope'
import type { Site } from './sites'

/** Past this many, an expression's instances are neither counted nor searched. */
export const MAX_OCCURRENCES = 5000

/** One instance of an expression in a file. */
export interface Where {
  site: Site
  occurrence: Occurrence
}

export const idOf = ({ parts }: Occurrence): string => parts.join('\n')

export function evaluatedIn({ chain, isSecret }: Site, occurrence: Occurrence): Evaluated {
  const [expression, { context }] = [chain.at(-1)!, occurrence]
  return { expression, context, value: routed(valueIn(expression, context), isSecret || occurrence.isSecret ? SENSITIVE : undefined) }
}
