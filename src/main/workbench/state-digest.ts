import type { RawPlan, RawStateModule } from '../../core/plan/read'
import { digest } from '../files/digest'

/** Stored digests were made with every number as a double. */
function rounded(this: Record<string, unknown>, key: string, value: unknown): unknown {
  return typeof this[key] === 'function' ? Number(value) : value
}

/** Identifies the managed objects as the state records them. A plan's `prior_state` also holds what it has just read, which no apply wrote. */
export function stateDigest(document: RawPlan | undefined): string {
  const { prior_state: state, resource_drift: drift = [] } = document ?? {}
  const objects = new Map<string, unknown>()
  const collect = ({ resources = [], child_modules: children = [] }: RawStateModule): void => {
    for (const { address, mode, deposed_key: deposed = '', values } of resources)
      if (mode === 'managed') objects.set(`${address} ${deposed}`, values)
    children.forEach(collect)
  }
  collect(state?.values?.root_module ?? {})
  for (const { address, deposed = '', change } of drift) objects.set(`${address} ${deposed}`, change.before)
  return digest(
    JSON.stringify(
      [...objects].sort(([a], [b]) => (a < b ? -1 : 1)),
      rounded,
    ),
  )
}
