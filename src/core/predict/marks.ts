import { ACTIONS, verbOf } from '../base/actions'
import { groupBy } from '../base/collections'
import { plural } from '../base/words'
import { changeIdOf } from '../results/identity'
import type { BareChange, PlanResult } from '../results/plan-result'
import type { EditMark } from '../results/prediction'

const MAX_CLAUSES = 2

/** `aws_subnet` gives `subnet`, and `google_compute_firewall` gives `compute firewall`. */
function nounOf({ block }: BareChange): string {
  const [type = '', kind] = block.split('.').slice(0, -1).reverse()
  if (type === 'output') return 'output'
  if (kind === 'data') return 'data source'
  const noun = type.split('_').slice(1).join(' ')
  // Only a regular plural can be formed.
  return /^$|(s|x|ch|sh|[^aeiou]y|data)$/.test(noun) ? 'resource' : noun
}

const rankOf = ({ action, foreseen }: BareChange): number => ACTIONS.indexOf(action) * 2 + (foreseen?.certain ? 0 : 1)

/** Such as `would replace 3 subnets, may update 1 route`, for changes that are sorted by harm. */
function labelOf(changes: BareChange[]): string {
  const groups = [...groupBy(changes, ({ action, foreseen }) => verbOf(action, foreseen))]
  const clauses = groups.slice(0, MAX_CLAUSES).map(([verb, members]) => {
    const [noun = '', other] = new Set(members.map(nounOf))
    return `${verb} ${plural(members.length, other ? 'resource' : noun)}`
  })
  const rest = groups.slice(MAX_CLAUSES).flatMap(([, members]) => members).length
  return [...clauses, ...(rest > 0 ? [`and ${plural(rest, 'more change')}`] : [])].join(', ')
}

/** One mark for each line of a file whose edits would do more than the last plan holds. Outputs count only where nothing else changes. */
export function marksIn({ edits = [], changes, outputs }: PlanResult, filename: string): EditMark[] {
  const placed = edits.flatMap((edit, index) => {
    const range = edit.range ?? edit.gap
    if (range?.filename !== filename) return []
    const isNew = ({ foreseen }: BareChange): boolean => !foreseen?.isPlanned
    const own = edit.changes.flatMap((at) => changes[at] ?? []).filter(isNew)
    const caused = own.length > 0 ? own : outputs.filter((output) => isNew(output) && output.edits?.includes(index))
    return caused.length > 0 && edit.effect !== 'rides' ? [{ range, caused }] : []
  })
  return [...groupBy(placed, ({ range }) => range.start.line).values()].flatMap((onLine) => {
    const caused = [...new Set(onLine.flatMap((each) => each.caused))].sort((a, b) => rankOf(a) - rankOf(b))
    const [worst, first] = [caused[0], onLine[0]]
    if (!worst || !first) return []
    const certain = worst.foreseen?.certain === true
    return { range: first.range, label: labelOf(caused), action: worst.action, certain, changes: caused.map(changeIdOf) }
  })
}
