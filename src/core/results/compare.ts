import { countActions, type Action } from '../base/actions'
import { changeIdOf } from './identity'
import { describeTally, hasFailed, OUTCOME_WORDS, outcomeOf } from './outcome'
import type { AttributeChange, Change, PlanResult } from './plan-result'

export interface ChangeSummary {
  kind: 'resource' | 'output' | 'move'
  address: string
  /** A move or import has none. */
  action?: Action
  cause: string | undefined
}

export interface Comparison {
  /** The chief difference, such as `added 3 replacements`. */
  summary: string
  /** A sentence for each other difference, such as `It removed 1 update.` */
  remarks: string[]
  added: ChangeSummary[]
  removed: ChangeSummary[]
  /** In both plans, with other values. `cause` says which. */
  altered: ChangeSummary[]
  /** Only in the earlier plan, while the later one is not whole. */
  unconfirmed: ChangeSummary[]
  /** Only in the later plan, while the earlier one is not whole. */
  uncovered: ChangeSummary[]
  /** In both plans, whatever their values. */
  kept: ChangeSummary[]
}

interface Entry {
  summary: ChangeSummary
  attributes: AttributeChange[]
}

function entriesOf({ changes, outputs, moves, causes }: PlanResult): Map<string, Entry> {
  const entryOf = (kind: ChangeSummary['kind'], change: Change): [string, Entry] => {
    const { address, action, chains, attributes } = change
    return [
      `${action} ${changeIdOf(change)}`,
      { summary: { kind, address, action, cause: causes[chains[0]?.cause ?? -1]?.title }, attributes },
    ]
  }
  return new Map([
    ...changes.map((change) => entryOf('resource', change)),
    ...outputs.map((change) => entryOf('output', change)),
    ...moves.map(({ address, summary }): [string, Entry] => [
      summary,
      { summary: { kind: 'move', address, cause: summary }, attributes: [] },
    ]),
  ])
}

/** Everything that a plan would do, outputs and moves included. */
export function changeSummariesOf(result: PlanResult): ChangeSummary[] {
  return Array.from(entriesOf(result).values(), ({ summary }) => summary)
}

/** Each attribute that the two plans take to different values. */
function alterations(before: AttributeChange[], after: AttributeChange[]): string[] {
  const targetOf = (attribute: AttributeChange | undefined): string =>
    !attribute ? 'unchanged' : attribute.unknown ? '(known after apply)' : (attribute.after ?? '(not set)')
  const byPath = (attributes: AttributeChange[]): Map<string, AttributeChange> => new Map(attributes.map((each) => [each.path, each]))
  const [was, is] = [byPath(before), byPath(after)]
  return [...new Set([...is.keys(), ...was.keys()])].flatMap((path) => {
    const [earlier, later] = [was.get(path), is.get(path)]
    // A shortened value shows only its first difference. Diffs tell more, where they start from the same value.
    const diffsDiffer =
      earlier?.diff && later?.diff && earlier.before === later.before && JSON.stringify(earlier.diff) !== JSON.stringify(later.diff)
    if (targetOf(earlier) === targetOf(later) && !diffsDiffer) return []
    if (earlier?.diff || later?.diff)
      return `${path || 'value'}: ${!later ? 'no longer changes' : earlier ? 'changes in another way' : 'now changes'}`
    return `${path || 'value'}: ${targetOf(later)} instead of ${targetOf(earlier)}`
  })
}

function describe(changes: ChangeSummary[]): string {
  const count = (wanted: ChangeSummary['kind']): number => changes.filter(({ kind }) => kind === wanted).length
  const counts = countActions(changes.flatMap(({ kind, action }) => (kind === 'resource' && action ? { action } : [])))
  return describeTally({ counts, outputs: count('output'), moves: count('move') })
}

/** A plan that is not whole proves nothing by leaving a change out, so such a change is neither added nor removed. */
export function comparePlans(before: PlanResult, after: PlanResult): Comparison {
  const [was, is] = [entriesOf(before), entriesOf(after)]
  const only = (own: Map<string, Entry>, other: Map<string, Entry>): ChangeSummary[] =>
    [...own].flatMap(([key, { summary }]) => (other.has(key) ? [] : summary))
  const shared = [...is].flatMap(([key, { summary, attributes }]) => {
    const earlier = was.get(key)
    return earlier ? { summary, differences: alterations(earlier.attributes, attributes) } : []
  })
  const altered = shared.flatMap(({ summary, differences }) =>
    differences.length > 0 ? { ...summary, cause: differences.join('; ') } : [],
  )
  const [earlier, later] = [outcomeOf(before), outcomeOf(after)]
  const [added, uncovered] = earlier === 'complete' ? [only(is, was), []] : [[], only(is, was)]
  const [removed, unconfirmed] = later === 'complete' ? [only(was, is), []] : [[], only(was, is)]
  const parts = [
    later !== 'complete' && `ended in a ${OUTCOME_WORDS[later]} plan`,
    later === 'complete' && hasFailed(earlier) && 'no longer fails',
    added.length > 0 && `added ${describe(added)}`,
    removed.length > 0 && `removed ${describe(removed)}`,
    altered.length > 0 && `altered the values of ${describe(altered)}`,
    unconfirmed.length > 0 && `leaves ${describe(unconfirmed)} unconfirmed`,
    uncovered.length > 0 && `has ${describe(uncovered)} that the earlier, ${OUTCOME_WORDS[earlier]} plan did not list`,
  ].filter((part) => part !== false)
  // Not "the same changes": a result holds no values for a creation, and masks or shortens others.
  const [summary = 'planned the same actions', ...others] = parts
  const remarks = others.map((part) => `It ${part}.`)
  return { summary, remarks, added, removed, altered, unconfirmed, uncovered, kept: shared.map((each) => each.summary) }
}
