import { digest } from '../files/digest'

interface Module {
  resources?: { address: string; mode: string; deposed_key?: string; values?: unknown }[]
  child_modules?: Module[]
}

interface PlanJson {
  prior_state?: { values?: { root_module?: Module } }
  resource_drift?: { address: string; deposed?: string; change: { before: unknown } }[]
}

/** Identifies the managed objects as the state records them. A plan's `prior_state` also holds what it has just read, which no apply wrote. */
export function stateDigest(planJson: string | undefined): string {
  const { prior_state: state, resource_drift: drift = [] } = JSON.parse(planJson ?? '{}') as PlanJson
  const objects = new Map<string, unknown>()
  const collect = ({ resources = [], child_modules: children = [] }: Module): void => {
    for (const { address, mode, deposed_key: deposed = '', values } of resources)
      if (mode === 'managed') objects.set(`${address} ${deposed}`, values)
    children.forEach(collect)
  }
  collect(state?.values?.root_module ?? {})
  for (const { address, deposed = '', change } of drift) objects.set(`${address} ${deposed}`, change.before)
  return digest(JSON.stringify([...objects].sort(([a], [b]) => (a < b ? -1 : 1))))
}
