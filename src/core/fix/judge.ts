import { ACTIONS, countActions, type ActionCounts } from '../base/actions'
import { describeCount } from '../base/words'
import { lostOrderings } from '../graph/reachability'
import type { RootModel } from '../model/root-model'
import { diagnosticsIn } from '../plan/messages'
import type { Plan } from '../plan/types'
import type { FixOffer, PlannedChange, Proof } from '../results/fix'
import { hasFailed, type PlanOutcome } from '../results/outcome'
import { proposalsFor } from './proposals'
import type { Attempt } from './trials'

/** One of the two plans that a proof compares. */
export interface Side {
  model: RootModel
  plan: Plan | undefined
  messages: string
}

type Pending = PlannedChange & { block: string }

function changesOf({ plan }: Side): Pending[] {
  return (plan?.changes ?? []).flatMap(({ address, block, action }) => (action === 'no-op' ? [] : { address, block, action }))
}

/** A cycle's members come in varying order, so it is known by its first word. */
export function errorsOf({ model, messages, plan }: Side): Map<string, string> {
  const errors = diagnosticsIn(messages, model.options.root).filter(({ severity }) => severity === 'error')
  if (errors.length === 0 && (!plan || plan.errored)) return new Map([['', 'Terraform failed without saying why']])
  const { secrets } = model
  return new Map(
    errors.map(({ summary, detail, address = '' }) => [
      `${summary.replace(/^Cycle:[^]*/, 'Cycle')} ${address}`,
      secrets.mask([summary, detail].filter(Boolean).join(': ')),
    ]),
  )
}

function endingOf({ plan }: Side, errors: Map<string, string>): PlanOutcome {
  if (!plan) return 'failed'
  return errors.size > 0 ? 'errored' : plan.complete ? 'complete' : 'targeted'
}

function describeOutcome(before: ActionCounts, after: ActionCounts): string[] {
  const present = ACTIONS.filter((action) => before[action] + after[action] > 0)
  const moved = present
    .filter((action) => before[action] !== after[action])
    .map((action) => `${describeCount(action, before[action])} → ${after[action]}`)
  const steady = present
    .filter((action) => before[action] === after[action])
    .map((action) => `${describeCount(action, after[action])} remain${after[action] === 1 ? 's' : ''}`)
  return [...moved, ...steady]
}

/** A fix helps when what it targets is gone and nothing new is destroyed. */
export function judge(attempt: Attempt, baseline: Side, trial: Side): Omit<Proof, 'diff'> {
  const [was, is] = [changesOf(baseline), changesOf(trial)]
  const [oldErrors, newErrors] = [errorsOf(baseline), errorsOf(trial)]
  const errors = [...newErrors].flatMap(([key, text]) => (oldErrors.has(key) && trial.plan ? [] : text))
  const keyOf = ({ address, action }: PlannedChange): string => `${action} ${address}`
  const [oldKeys, newKeys] = [new Set(was.map(keyOf)), new Set(is.map(keyOf))]
  const isSoftened = ({ address, action }: PlannedChange): boolean =>
    action === 'update' && oldKeys.has(keyOf({ address, action: 'replace' }))
  const newChanges = is
    .filter((change) => !oldKeys.has(keyOf(change)) && !isSoftened(change))
    .map(({ address, action }) => ({ address, action }))
  const destroys = ({ action }: PlannedChange): boolean => action === 'delete' || action === 'replace'
  const alreadyDestroyed = new Set(was.filter(destroys).map(({ address }) => address))
  const newlyDestroyed = newChanges.filter((change) => destroys(change) && !alreadyDestroyed.has(change.address))

  const remaining = new Set(proposalsFor({ model: trial.model, facts: undefined }).map(({ id }) => id))
  const hasCycle = (side: Map<string, string>): boolean => [...side.keys()].some((key) => key.startsWith('Cycle'))
  const works = ({ id, rule, targets }: FixOffer): boolean => {
    const aimedAt = was.filter(({ block }) => targets.includes(block))
    if (aimedAt.length > 0) return aimedAt.some((change) => !newKeys.has(keyOf(change)))
    return !remaining.has(id) && !(rule === 'self-reference' && hasCycle(newErrors))
  }
  // An errored plan stops short, so what the fix lets Terraform reach was going to be destroyed anyway.
  const isComparable = oldErrors.size === 0
  const helps = attempt.offers.every(works) && (newlyDestroyed.length === 0 || !isComparable)
  const lost = lostOrderings(baseline.model.graph, trial.model.graph)
  const [before, after] = [countActions(was), countActions(is)]
  const cured = oldErrors.size > 0 && newErrors.size === 0 ? ['the plan no longer fails'] : []
  const isSame = ACTIONS.every((action) => before[action] === after[action]) && newChanges.length === 0
  const effects =
    isSame && helps && cured.length === 0
      ? ['the finding is gone, and the plan stays the same']
      : [...cured, ...describeOutcome(before, after)]
  const softened = is.filter(isSoftened).length
  // Only an object that needs no change at its new address is shown to keep every value.
  const movesAndChanges = attempt.offers.some(
    ({ rule, targets }) => rule === 'renamed-object' && is.some(({ block }) => targets.includes(block)),
  )
  const uncovered = newlyDestroyed.length > 0 && !isComparable
  const trials = { before: endingOf(baseline, oldErrors), after: endingOf(trial, newErrors) }
  const limit = hasFailed(trials.after) ? 'both trial plans fail; in the part that was planned, ' : ''
  const failure = hasFailed(trials.before) ? 'the plan fails, as it does without the fix' : 'the plan fails'
  return {
    trials,
    verdict: errors.length > 0 ? 'errors' : helps ? 'helps' : 'no-help',
    outcome: errors.length > 0 ? failure : limit + (effects.join(', ') || 'the plan stays empty'),
    changesBehaviour: attempt.changesBehaviour || movesAndChanges || lost.length > 0 || uncovered,
    caveats: [
      ...[...newErrors].flatMap(([key, text]) => (oldErrors.has(key) && trial.plan ? `With or without the fix: ${text}` : [])),
      ...new Set(attempt.caveats),
      ...(softened > 0
        ? [`${describeCount('replace', softened)} ${softened === 1 ? 'becomes an update' : 'become updates'} in place.`]
        : []),
      ...(uncovered ? ['The plan now gets further, and destroys things that the failing plan did not reach.'] : []),
    ],
    before,
    after,
    newChanges,
    lostOrderings: lost,
    errors,
  }
}
