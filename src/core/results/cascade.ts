import { ACTIONS } from '../base/actions'
import { cached } from '../base/collections'
import { inFileOrder, placeOf, type Range } from '../base/range'
import { blockAddressOf } from '../config/address'
import { stopsOf, type Stop } from './arrivals'
import { foldAddresses } from './fold'
import type { PlanResult, Sweep } from './plan-result'
import { isGap, type Step } from './step'

/** Past this, more indentation only pushes the text off the screen. */
export const MAX_INDENT = 6
/** Branches that lose an object come first. The others keep the order of the files. */
const HARMLESS = ACTIONS.indexOf('update')

export interface CascadeRow {
  /** Rises only where the tree branches. */
  depth: number
  /** The row follows from the last shallower row, or from nothing at depth 0, rather than from the row before it. */
  startsBranch: boolean
  /** The index of the row that it follows from. */
  parent: number | undefined
  /** That row's label, unless the row just above is that one or follows from it too. */
  resumes: string | undefined
  /** `rejoins`: a second way to a change that has its own row. `listed`: one of the many changes of a sweep, which need no reason each. */
  role: 'told' | 'rejoins' | 'listed'
  /** The places of `step` that the row it follows from, or one beside it, has cited already. */
  repeated: string[]
  /** The folded steps differ in their details, so `step` speaks for the first alone. */
  varies: boolean
  /** The first of the steps that are folded into this row. */
  step: Step
  /** The address, with instances that share a story folded. */
  label: string
  addresses: string[]
  /** Indexes into `PlanResult.changes` of those whose chain ends here. */
  changes: number[]
}

interface Branch {
  step: Step
  rejoins: boolean
  parent: Branch | undefined
  addresses: Set<string>
  changes: Set<number>
  varies: boolean
  children: Map<string, Branch>
  /** The index in `ACTIONS` of the most destructive change at or under this branch. */
  worst: number
}

/** In a prediction, what may happen is never folded into what would. */
function storyOf(step: Step): string {
  const { address, action, ranges, summary } = step
  return JSON.stringify([blockAddressOf(address), action, ranges[0], summary.startsWith(`${address} may `), isGap(step) && summary])
}

function detailsOf({ address, summary, note = '', diff }: Step): string {
  return summary.replace(address, '') + note + (diff ? JSON.stringify(diff) : '')
}

/** A tree in which each change stands once, under the nearest change that leads to it. */
function treeOf(result: PlanResult, cause: number, withRejoins: boolean): Map<string, Branch> {
  const roots = new Map<string, Branch>()
  const stories = new Map<Step, string>()
  const story = (step: Step): string => cached(stories, step, () => storyOf(step))
  const grow = (parent: Branch | undefined, step: Step, rejoins = false): Branch => {
    const branch = cached(parent?.children ?? roots, `${rejoins} ${story(step)}`, (): Branch => {
      return { step, rejoins, parent, addresses: new Set(), changes: new Set(), children: new Map(), varies: false, worst: HARMLESS }
    })
    if (!branch.addresses.has(step.address)) branch.varies ||= detailsOf(step) !== detailsOf(branch.step)
    branch.addresses.add(step.address)
    return branch
  }
  const stops = stopsOf(result, cause)
  const placed = new Map<Stop | undefined, Branch>()
  const follow = (from: Stop | undefined, passage: Step[]): Branch | undefined =>
    passage.reduce<Branch | undefined>((branch, step) => grow(branch, step), placed.get(from))
  for (const last of stops) {
    const unplaced = new Set<Stop>()
    for (let stop: Stop | undefined = last; stop && !placed.has(stop) && !unplaced.has(stop); stop = stop.arrivals[0]?.from)
      unplaced.add(stop)
    for (const stop of [...unplaced].toReversed()) {
      const [arrival] = stop.arrivals
      if (!arrival) continue
      const branch = grow(follow(arrival.from, arrival.passage), arrival.step)
      placed.set(stop, branch)
      for (const index of stop.changes) branch.changes.add(index)
      const harm = ACTIONS.indexOf(arrival.step.action ?? 'update')
      for (let above: Branch | undefined = branch; above && above.worst > harm; above = above.parent) above.worst = harm
    }
  }
  for (const stop of withRejoins ? stops : []) {
    for (const { from, passage, step } of stop.arrivals.slice(1)) {
      const parent = follow(from, passage)
      if (parent !== placed.get(stop)?.parent || story(step) !== story(placed.get(stop)?.step ?? step)) grow(parent, step, true)
    }
  }
  return roots
}

/** Set where a cause sweeps up several blocks, so that one sentence does for all of them. */
export function sweepOf({ causes, changes }: PlanResult, cause: number): Sweep | undefined {
  const { sweep, changes: own = [] } = causes[cause] ?? {}
  const direct = sweep ? own.flatMap((index) => changes[index] ?? []).filter(({ knockOn }) => !knockOn) : []
  return direct.some(({ block }) => block !== direct[0]?.block) ? sweep : undefined
}

export const SWEEP_WORDS: Record<Sweep, string> = {
  first: 'Nothing has been applied yet, so all that the source declares is new.',
  destroy: 'Such a plan destroys what the state holds, whatever the source says.',
}

/** A cause's chains, merged into a tree from cause to effects and flattened. Each change has one row. */
export function cascadeOf(result: PlanResult, cause: number): CascadeRow[] {
  const isSweep = sweepOf(result, cause) !== undefined
  const rows: CascadeRow[] = []
  const pending: ({ branch: Branch } & Pick<CascadeRow, 'depth' | 'startsBranch' | 'parent' | 'repeated'>)[] = []
  const declared = ({ changes: [first = -1] }: Branch): Range | undefined => result.changes[first]?.declared
  const queue = (siblings: Map<string, Branch>, depth: number, parent?: number): void => {
    const lateness = ({ children, worst, rejoins }: Branch): number =>
      isSweep && parent === undefined ? Math.sign(children.size) : worst + Number(rejoins)
    const ordered = [...siblings.values()].sort(
      (a, b) => lateness(a) - lateness(b) || inFileOrder(a.step.ranges[0], b.step.ranges[0]) || inFileOrder(declared(a), declared(b)),
    )
    const cited = new Set(rows[parent ?? -1]?.step.ranges.map(placeOf))
    const entries = ordered.map((branch) => {
      const places = branch.step.ranges.map(placeOf)
      const repeated = places.filter((place) => cited.has(place))
      for (const place of places) cited.add(place)
      return { branch, depth, startsBranch: siblings.size > 1, parent, repeated }
    })
    for (const entry of entries.toReversed()) pending.push(entry)
  }
  queue(treeOf(result, cause, !isSweep), 0)
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { branch, ...place } = next
    const { depth, parent } = place
    const { step, children } = branch
    const addresses = [...branch.addresses]
    const role = branch.rejoins ? 'rejoins' : isSweep && parent === undefined && step.action ? 'listed' : 'told'
    rows.push({
      ...place,
      resumes: parent === rows.length - 1 || parent === rows.at(-1)?.parent ? undefined : rows[parent ?? -1]?.label,
      role,
      varies: role === 'told' && branch.varies,
      step,
      label: foldAddresses(addresses),
      addresses,
      changes: [...branch.changes],
    })
    queue(children, children.size > 1 ? depth + 1 : depth, rows.length - 1)
  }
  return rows
}

/** Whether the row stands for changes, and all of them are cosmetic. */
export function isCosmeticRow({ changes }: PlanResult, row: CascadeRow): boolean {
  return row.changes.length > 0 && row.changes.every((index) => changes[index]?.cosmetic)
}

/** The row's sentence, about all of its instances. */
function summaryOf({ step, label, addresses, role }: CascadeRow): string {
  const opening = `${step.address} `
  const rest = step.summary.slice(opening.length)
  if (!step.summary.startsWith(opening) || !/^(is|would|may) /.test(rest)) return step.summary
  const [predicate = rest] = rest.split(': ', 1)
  if (role === 'rejoins') return `It also reaches ${label}${addresses.length > 1 ? '' : rest.slice(predicate.length)}`
  const told = role === 'listed' ? predicate : rest
  return `${label} ${addresses.length > 1 ? told.replace(/^is /, 'are ') : told}`
}

/** The step as its row shows it. Where indentation cannot say what a row follows from, or with `namesParent`, words do. */
export function shownStepOf(row: CascadeRow, namesParent = row.depth >= MAX_INDENT): Step {
  const { step, role, repeated, resumes } = row
  const summary = (namesParent && resumes !== undefined ? `Also from ${resumes}: ` : '') + summaryOf(row)
  const isCited = step.ranges.map((range) => role !== 'listed' && !repeated.includes(placeOf(range)))
  return {
    ...step,
    summary,
    ranges: step.ranges.filter((_, index) => isCited[index]),
    snippets: step.snippets.filter((_, index) => isCited[index]),
    ...(role === 'rejoins' && { action: undefined, note: undefined, diff: undefined }),
  }
}
