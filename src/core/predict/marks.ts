import { ACTIONS, verbOf } from '../base/actions'
import { groupBy, preferring } from '../base/collections'
import type { Range } from '../base/range'
import { plural } from '../base/words'
import { citedPart } from '../explain/edit-words'
import { rangeOf, SourceFile, type Span } from '../hcl/source'
import { changeIdOf } from '../results/identity'
import type { BareChange } from '../results/plan-result'
import type { EditMark } from '../results/prediction'
import { isOutput } from './outlook'
import type { Share } from './shares'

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

/** Such as `would replace 3 subnets, may update 1 route`. A change without `foreseen` is a planned one that is spared. */
function labelOf(changes: BareChange[], altered: BareChange[]): string {
  const verbFor = ({ action, foreseen }: BareChange): string =>
    foreseen ? verbOf(action, foreseen) : verbOf(action, { certain: true }).replace('would', 'would no longer')
  const groups = [...groupBy(changes, verbFor)]
  const clauses = groups.slice(0, MAX_CLAUSES).map(([verb, members]) => {
    const [noun = '', other] = new Set(members.map(nounOf))
    return `${verb} ${plural(members.length, other ? 'resource' : noun)}`
  })
  const rest = groups.slice(MAX_CLAUSES).flatMap(([, members]) => members)
  // After what would happen, "more" would read as more of that.
  const spared = changes[0]?.foreseen ? rest.filter(({ foreseen }) => !foreseen).length : 0
  const more = rest.length - spared
  const told = [...clauses, more > 0 && `and ${more} more`, spared > 0 && `spares ${plural(spared, 'planned change')}`]
    .filter(Boolean)
    .join(', ')
  return [told, altered.length > 0 && `may alter ${plural(altered.length, 'planned replacement')}`].filter(Boolean).join('; ')
}

/** Where a span of the last whole text lies in `text`, which may have been typed on since. */
function followed(span: Span, text: string): Range {
  const was = span.file.text
  if (was === text) return rangeOf(span)
  const shorter = Math.min(was.length, text.length)
  let [head, tail] = [0, 0]
  while (head < shorter && was[head] === text[head]) head++
  while (tail < shorter - head && was.at(-1 - tail) === text.at(-1 - tail)) tail++
  const move = (offset: number): number => (offset >= was.length - tail ? offset + text.length - was.length : Math.min(offset, head))
  return rangeOf({ file: new SourceFile(span.file.name, text), start: move(span.start), end: move(span.end) })
}

/** One mark for each line of a file whose edits make a difference to the last plan. Outputs count only where nothing else changes. */
export function marksIn(shares: Share[], filename: string, text: string): EditMark[] {
  const placed = shares.flatMap(({ edit: { span, gap }, ...effects }) => {
    const place = span ? citedPart(span) : gap
    return place?.file.name === filename ? { range: followed(place, text), ...effects } : []
  })
  return [...groupBy(placed, ({ range }) => range.start.line).values()].flatMap((onLine) => {
    const sorted = (kind: 'fresh' | 'altered' | 'spared'): BareChange[] =>
      [...new Set(onLine.flatMap((each) => each[kind]))].sort((a, b) => rankOf(a) - rankOf(b))
    const altered = sorted('altered')
    const own = [...sorted('fresh'), ...sorted('spared')]
    const changes = altered.length > 0 ? own.filter((change) => !isOutput(change)) : preferring(own, (change) => !isOutput(change))
    const [worst, first] = [changes[0], onLine[0]]
    if (!first || (!worst && altered.length === 0)) return []
    return {
      range: first.range,
      label: labelOf(changes, altered),
      action: worst?.action ?? 'update',
      certain: worst ? (worst.foreseen?.certain ?? true) : false,
      spares: worst && !worst.foreseen ? true : undefined,
      changes: [...changes.filter(({ foreseen }) => foreseen), ...altered].map(changeIdOf),
    }
  })
}
