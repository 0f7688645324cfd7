import { ACTIONS } from '../base/actions'
import { blockAddressOf } from '../config/address'
import { foldAddresses } from './fold'
import type { PlanResult } from './plan-result'
import type { Step } from './step'

export interface CascadeRow {
  /** Rises only where the tree branches. */
  depth: number
  /** The row follows from the last shallower row, or from nothing at depth 0, rather than from the row before it. */
  startsBranch: boolean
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
  addresses: Set<string>
  changes: Set<number>
  varies: boolean
  children: Map<string, Branch>
  /** The index in `ACTIONS` of the most destructive change at or under this branch. */
  worst: number
}

/** In a prediction, what may happen is never folded into what would. */
function storyOf({ address, action, ranges, summary }: Step): string {
  return JSON.stringify([blockAddressOf(address), action, ranges[0], summary.startsWith(`${address} may `)])
}

function detailsOf({ address, summary, note = '', diff }: Step): string {
  return summary.replace(address, '') + note + (diff ? JSON.stringify(diff) : '')
}

function mergeChains({ causes, changes, steps }: PlanResult, cause: number): Map<string, Branch> {
  const roots = new Map<string, Branch>()
  const stories = new Map<Step, string>()
  for (const index of causes[cause]?.changes ?? []) {
    const change = changes[index]
    if (!change) continue
    const worst = ACTIONS.indexOf(change.action)
    for (const chain of change.chains) {
      if (chain.cause !== cause) continue
      let branch: Branch | undefined
      for (const step of chain.steps.flatMap((at) => steps[at] ?? [])) {
        const story = stories.get(step) ?? storyOf(step)
        stories.set(step, story)
        const siblings: Map<string, Branch> = branch?.children ?? roots
        branch = siblings.get(story) ?? { step, addresses: new Set(), changes: new Set(), children: new Map(), varies: false, worst }
        siblings.set(story, branch)
        branch.addresses.add(step.address)
        branch.varies ||= step !== branch.step && detailsOf(step) !== detailsOf(branch.step)
        branch.worst = Math.min(branch.worst, worst)
      }
      branch?.changes.add(index)
    }
  }
  return roots
}

/** A cause's chains, merged into a tree from cause to effects and flattened with the most destructive branch first. */
export function cascadeOf(result: PlanResult, cause: number): CascadeRow[] {
  const rows: CascadeRow[] = []
  const pending: { branch: Branch; depth: number; startsBranch: boolean }[] = []
  const queue = (siblings: Map<string, Branch>, depth: number): void => {
    const ordered = [...siblings.values()].toSorted((a, b) => a.worst - b.worst)
    for (const branch of ordered.toReversed()) pending.push({ branch, depth, startsBranch: siblings.size > 1 })
  }
  queue(mergeChains(result, cause), 0)
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { branch, depth, startsBranch } = next
    const addresses = [...branch.addresses]
    rows.push({
      depth,
      startsBranch,
      varies: branch.varies,
      step: branch.step,
      label: foldAddresses(addresses),
      addresses,
      changes: [...branch.changes],
    })
    queue(branch.children, branch.children.size > 1 ? depth + 1 : depth)
  }
  return rows
}

/** Whether the row stands for changes, and all of them are cosmetic. */
export function isCosmeticRow({ changes }: PlanResult, row: CascadeRow): boolean {
  return row.changes.length > 0 && row.changes.every((index) => changes[index]?.cosmetic)
}

/** The row's sentence, about all of its instances. */
export function summaryOf({ step, label, addresses }: CascadeRow): string {
  const opening = `${step.address} `
  const rest = step.summary.slice(opening.length)
  if (addresses.length < 2 || !step.summary.startsWith(opening) || !/^(is|would|may) /.test(rest)) return step.summary
  return `${label} ${rest.replace(/^is /, 'are ')}`
}
