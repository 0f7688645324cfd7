import type { Range } from '../base/range'
import type { PlanResult } from './plan-result'

const isRange = (value: object): value is Range => 'filename' in value && 'start' in value && 'end' in value

/** All that the plan cites in the files that it was made from. */
export function rangesIn(plan: PlanResult): Range[] {
  const ranges: Range[] = []
  const visit = (value: unknown): void => {
    if (typeof value !== 'object' || value === null) return
    if (isRange(value)) ranges.push(value)
    else for (const [key, part] of Object.entries(value)) if (key !== 'oldRange') visit(part)
  }
  visit(plan)
  return ranges
}
