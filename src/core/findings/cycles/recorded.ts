import type { Key } from '../../base/json'
import { isAbsolutePath, joinPath } from '../../base/paths'
import { keySuffix } from '../../config/address'
import { blocksOf, stringOf } from '../../hcl/ast'
import type { RootModel } from '../../model/root-model'

/** What state remembers about the order of one instance. */
export interface RecordedOrder {
  dependsOn: string[]
  createsFirst: boolean
}

interface RawState {
  resources: {
    module?: string
    mode: string
    type: string
    name: string
    instances: { index_key?: Key; deposed?: string; dependencies?: string[]; create_before_destroy?: boolean }[]
  }[]
}

/** Nothing with another backend, where a state file in the folder is a leftover. */
function statePathOf({ configuration, options: { root, workspace = 'default' }, source }: RootModel): string | undefined {
  const [backend] = configuration.root.definition.settings.flatMap(({ body }) => [...blocksOf(body, 'backend'), ...blocksOf(body, 'cloud')])
  if (backend && backend.labels[0] !== 'local') return undefined
  const setting = (name: string): string | undefined => backend && stringOf(backend.body, name)
  const path =
    workspace === 'default'
      ? (setting('path') ?? 'terraform.tfstate')
      : `${setting('workspace_dir') ?? 'terraform.tfstate.d'}/${workspace}/terraform.tfstate`
  return isAbsolutePath(path) ? source.relative(path) : joinPath(root, path)
}

/** Reads local state for `create_before_destroy`, which plan JSON omits. No attribute value is kept. */
export function recordedOrders(model: RootModel): Map<string, RecordedOrder> {
  const path = statePathOf(model)
  try {
    const { resources } = JSON.parse((path && model.source.read(path)) ?? '') as RawState
    return new Map(
      resources.flatMap(({ module, mode, type, name, instances }) =>
        instances
          .filter(({ deposed }) => mode === 'managed' && !deposed)
          .map(({ index_key, dependencies = [], create_before_destroy = false }): [string, RecordedOrder] => [
            `${module ? `${module}.` : ''}${type}.${name}${keySuffix(index_key)}`,
            { dependsOn: dependencies, createsFirst: create_before_destroy },
          ]),
      ),
    )
  } catch {
    // State that is absent or encrypted only makes the explanation less certain.
    return new Map()
  }
}
