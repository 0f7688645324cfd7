import type { BareChange, PlanResult } from './plan-result'

/** Names that outlast a new plan, as indexes do not. One for each cause, in order. */
export function causeIdsOf({ causes, changes }: PlanResult): string[] {
  const seen = new Map<string, number>()
  return causes.map(({ kind, title, range, changes: indexes }) => {
    const origin = indexes.map((index) => changes[index]).find((change) => change && !change.knockOn)
    const name = [kind, title, range?.filename, origin?.block].join(' ')
    const repeats = seen.get(name) ?? 0
    seen.set(name, repeats + 1)
    return `${name} ${repeats}`
  })
}

/** The most destructive cause stands in for one that has gone. */
export function causeIndexOf(plan: PlanResult, id: string): number {
  return Math.max(0, causeIdsOf(plan).indexOf(id))
}

export function changeIdOf({ address, deposed }: BareChange): string {
  return deposed === undefined ? address : `${address} (deposed ${deposed})`
}
