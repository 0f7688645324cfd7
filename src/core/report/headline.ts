import { countActions } from '../base/actions'
import { describeCounts, listOf, plural } from '../base/words'
import { describeOutcome, describeTally, outcomeOf, tallyOf } from '../results/outcome'
import type { CauseKind, PlanResult } from '../results/plan-result'

const MAX_KINDS_NAMED = 2

const CAUSE_NOUNS: Record<Exclude<CauseKind, 'unexplained'>, [one: string, many: string]> = {
  edit: ['edit', 'edits'],
  input: ['changed input', 'changed inputs'],
  'every-run': ['value that changes on every run', 'values that change on every run'],
  drift: ['change made outside Terraform', 'changes made outside Terraform'],
  data: ['new answer from a data source', 'new answers from data sources'],
  state: ['forced change', 'forced changes'],
  environment: ['change of surroundings', 'changes of surroundings'],
  upgrade: ['provider upgrade', 'provider upgrades'],
  provider: ['decision of a provider', 'decisions of a provider'],
  check: ['check block', 'check blocks'],
}

/** How the plan ended, unless it is complete, and then what it does. */
export function headlineOf(result: PlanResult): string {
  const outcome = outcomeOf(result)
  const extras = describeTally(tallyOf(result))
  const effects = causesAndEffects(result) || (extras && `No resource changes, only ${extras}`)
  if (outcome === 'complete') return effects || 'No resource changes'
  const part = result.changes.length > 0 ? effects : extras
  const ending = describeOutcome(outcome)
  if (part) return `${ending}. In the part that was planned: ${part}`
  return outcome === 'targeted' ? `${ending}. No changes in the part that was planned` : ending
}

/** `1 edit causes 3 replacements and 1 deferred read`. Changes with no known cause are never credited to one. */
function causesAndEffects({ causes, changes }: PlanResult): string {
  const found = causes.filter((cause) => cause.kind !== 'unexplained' && cause.changes.length > 0)
  const explained = new Set(found.flatMap((cause) => cause.changes))
  const kinds = Object.entries(CAUSE_NOUNS).flatMap(([kind, [one, many]]) => {
    const count = found.filter((cause) => cause.kind === kind).length
    return count > 0 ? `${count} ${count === 1 ? one : many}` : []
  })
  const subject = kinds.length > MAX_KINDS_NAMED ? `${found.length} causes lead to` : `${listOf(kinds)} cause${found.length > 1 ? '' : 's'}`
  const effects = describeCounts(countActions(changes.filter((_, index) => explained.has(index))))
  const rest = describeCounts(countActions(changes.filter((_, index) => !explained.has(index))))
  return [effects && `${subject} ${effects}`, rest && `No cause was found for ${rest}`].filter(Boolean).join('. ')
}

/** Tells the changes that were asked for from the noise that they bring. Empty when there is no noise. */
export function knockOnSummary({ changes }: PlanResult): string {
  const direct = changes.filter(({ knockOn }) => !knockOn)
  const knockOn = changes.length - direct.length
  if (knockOn === 0 || direct.length === 0) return ''
  const others = knockOn === 1 ? 'The other is a knock-on effect' : `The other ${knockOn} are knock-on effects`
  return `${plural(direct.length, 'change')} ${direct.length === 1 ? 'is' : 'are'} direct (${describeCounts(countActions(direct))}). ${others}.`
}
