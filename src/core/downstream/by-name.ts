import { rangesOverlap, type Range } from '../base/range'
import type { Chain, Change, PlanResult } from '../results/plan-result'
import type { OutputRead } from '../results/root-map'

/**
 * Asking for an output that may be missing depends on which outputs there are, so every output that comes or goes reaches it.
 * This keeps the chains of those that the expression names. `readsOf` is by data source.
 */
export function withNamedOutputs(result: PlanResult, readsOf: ReadonlyMap<string, OutputRead[]>): PlanResult {
  const isAstray = (chain: Chain): boolean => {
    const steps = chain.steps.flatMap((index) => result.steps[index] ?? [])
    const crossing = steps.findIndex(({ root }) => root === undefined)
    const [output, read, ...rest] = crossing > 0 ? steps.slice(crossing - 1) : []
    if (!output || !read || output.action === 'update') return false
    const cited = rest.slice(0, rest.findIndex(({ action }) => action) + 1).flatMap(({ ranges }) => ranges)
    const isCited = (range: Range): boolean => cited.some((other) => rangesOverlap(range, other))
    const named = (readsOf.get(read.address) ?? []).filter(({ ranges }) => ranges.some(isCited))
    return named.length > 0 && !named.some(({ name }) => `output.${name}` === output.address)
  }
  const narrowed = (change: Change): Change => {
    const chains = change.chains.filter((chain) => !isAstray(chain))
    return chains.length > 0 ? { ...change, chains } : change
  }
  const changes = result.changes.map(narrowed)
  const causes = result.causes.map((cause, index) => ({
    ...cause,
    changes: cause.changes.filter((at) => changes[at]?.chains.some((chain) => chain.cause === index)),
  }))
  return { ...result, changes, causes, outputs: result.outputs.map(narrowed) }
}
