import { countActions } from '../base/actions'
import { groupBy } from '../base/collections'
import { describeCounts, listOf, plural } from '../base/words'
import { FORCED_REASONS } from '../plan/action-reasons'
import type { EditEffect } from '../results/edit'
import { describeOutcome, describeTally, outcomeOf, tallyOf } from '../results/outcome'
import type { Cause, CauseKind, PlanResult, Sweep } from '../results/plan-result'
import { pendingOnBase } from './edits'

const MAX_KINDS_NAMED = 2

type Nouns = [one: string, many: string]

const IDLE_VERBS: [EditEffect, [one: string, many: string]][] = [
  ['rides', ['rides along', 'ride along']],
  ['none', ['changes nothing', 'change nothing']],
]

const CAUSE_NOUNS: Record<Exclude<CauseKind, 'unexplained'>, Nouns> = {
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

const SWEEP_NOUNS: Record<Sweep, string> = { first: 'empty state', destroy: '-destroy option' }

/** How the plan ended, unless it is complete, and then what it does. */
export function headlineOf(result: PlanResult): string {
  const outcome = outcomeOf(result)
  const extras = describeTally(tallyOf(result))
  const effects = causesAndEffects(result) || (extras && `No resource changes, only ${extras}`)
  const idle = result.changes.length > 0 ? '' : idleEditsOf(result)
  if (outcome === 'complete') return [effects || 'No resource changes', idle].filter(Boolean).join('. ')
  const part = result.changes.length > 0 ? effects : extras
  const ending = describeOutcome(outcome)
  if (part) return `${ending}. In the part that was planned: ${part}`
  return outcome === 'targeted' ? `${ending}. No changes in the part that was planned` : ending
}

const counted = (count: number, [one, many]: Nouns): string[] => (count > 0 ? [`${count} ${count === 1 ? one : many}`] : [])

function since({ baseline }: PlanResult): string {
  const label = baseline?.base ?? baseline?.label
  return label === undefined ? '' : ` since ${label}`
}

/** A taint, `-replace` or a deposed object. Any other cause of its kind lies in what the state holds or lacks. */
function isForced({ changes }: PlanResult, cause: Cause): boolean {
  return cause.changes.some((index) => changes[index]?.deposed !== undefined || FORCED_REASONS.has(changes[index]?.reason))
}

/** `2 edits since main and 1 changed input cause`. */
function subjectOf(result: PlanResult, proven: Cause[]): string {
  const inState = new Set(proven.filter((cause) => cause.kind === 'state' && !isForced(result, cause)))
  const kinds = Object.entries(CAUSE_NOUNS).flatMap(([kind, nouns]) => {
    const alike = proven.filter((cause) => cause.kind === kind && !inState.has(cause))
    const isDated = kind === 'edit' && alike.every(({ edit }) => edit !== undefined)
    const count = new Set(alike.map((cause) => (isDated ? cause.edit : cause))).size
    return counted(count, nouns).map((words) => (isDated ? words + since(result) : words))
  })
  const [sweep, ...others] = new Set(Array.from(inState, (cause) => cause.sweep))
  const state = sweep && others.length === 0 ? SWEEP_NOUNS[sweep] : 'state'
  if (inState.size > 0) kinds.push(`${kinds.length > 0 ? 'the' : 'The'} ${state}`)
  if (kinds.length > MAX_KINDS_NAMED) return `${proven.length} causes lead to`
  return `${listOf(kinds)} cause${kinds.length > 1 || parseInt(kinds[0] ?? '') > 1 ? '' : 's'}`
}

/** `1 more rides along and 2 change nothing` after other edits, or else `2 edits since main change nothing`. */
function idleEditsOf(result: PlanResult, followsEdits = false): string {
  const clauses = IDLE_VERBS.flatMap(([effect, verbs]) => {
    const count = (result.edits ?? []).filter((edit) => edit.effect === effect && !edit.onBase).length
    return count > 0 ? { count, verb: verbs[count === 1 ? 0 : 1] } : []
  })
  const first = (count: number): string => (followsEdits ? `${count} more` : plural(count, 'edit') + since(result))
  return listOf(clauses.map(({ count, verb }, index) => `${index === 0 ? first(count) : count} ${verb}`))
}

/** `1 edit causes 3 replacements and 1 deferred read`. Only a proven cause is named, and only its own changes are credited to it. */
function causesAndEffects(result: PlanResult): string {
  const { causes, changes } = result
  const found = causes.filter(
    ({ kind, onBase, changes: own }) => kind !== 'unexplained' && !onBase && own.some((index) => !changes[index]?.onBase),
  )
  const proven = found.filter(({ uncertain }) => !uncertain)
  const [explained, suspected] = [new Set(proven.flatMap((cause) => cause.changes)), new Set(found.flatMap((cause) => cause.changes))]
  const inherited = new Set(causes.flatMap((cause) => (cause.onBase ? cause.changes : [])))
  const groups = groupBy(changes.entries(), ([index, { onBase }]) =>
    onBase ? 'base' : explained.has(index) ? 'proven' : suspected.has(index) ? 'guessed' : inherited.has(index) ? 'mixed' : 'unexplained',
  )
  const tell = (group: 'base' | 'proven' | 'guessed' | 'mixed' | 'unexplained', sentence: (effects: string) => string): string => {
    const effects = describeCounts(countActions(groups.get(group)?.map(([, change]) => change) ?? []))
    return effects && sentence(effects)
  }
  const main = tell('proven', (effects) => `${subjectOf(result, proven)} ${effects}`)
  const followsEdits = proven.length > 0 && proven.every(({ kind }) => kind === 'edit')
  return [
    [main, changes.length > 0 && idleEditsOf(result, followsEdits)].filter(Boolean).join('; '),
    tell('mixed', (effects) => `With this branch, what was ${pendingOnBase(result)} causes ${effects}`),
    tell('guessed', (effects) => `The cause of ${effects} is a guess`),
    tell('unexplained', (effects) => `No cause was found for ${effects}`),
    tell('base', (effects) => `Already ${pendingOnBase(result)}: ${effects}`),
  ]
    .filter(Boolean)
    .join('. ')
}

/** Tells the changes that were asked for from the noise that they bring. Empty when there is no noise. */
function knockOnSummary(result: PlanResult): string {
  const changes = result.changes.filter(({ onBase }) => !onBase)
  const direct = changes.filter(({ knockOn }) => !knockOn)
  const knockOn = changes.length - direct.length
  if (knockOn === 0 || direct.length === 0) return ''
  const others = knockOn === 1 ? 'The other is a knock-on effect' : `The other ${knockOn} are knock-on effects`
  return `${plural(direct.length, 'change')} ${direct.length === 1 ? 'is' : 'are'} direct (${describeCounts(countActions(direct))}). ${others}.`
}

function cosmeticSummary({ changes }: PlanResult): string {
  const cosmetic = changes.filter((change) => change.cosmetic)
  const verb = cosmetic.length === 1 ? 'is' : 'are'
  return cosmetic.length > 0
    ? `${describeCounts(countActions(cosmetic))} ${verb} cosmetic: only white space, line ends or the order of JSON keys differ.`
    : ''
}

/** The sentences that stand under the headline. */
export function remarksOf(result: PlanResult): string[] {
  return [knockOnSummary(result), cosmeticSummary(result), result.baseline?.advice ?? ''].filter(Boolean)
}
