import type { Traversal, TraversalStep } from '../hcl/traversal'
import { resourceKey } from './definition'
import type { Mode } from './types'

/** What a traversal names within its module, and the steps that are left over. */
export interface Target {
  kind: Mode | 'variable' | 'local' | 'module'
  /** The address within the module, such as `var.x` or `data.t.n`. */
  key: string
  name: string
  /** Where the naming part of the traversal ends. */
  end: number
  rest: TraversalStep[]
}

const BUILT_IN = new Set(['each', 'count', 'self', 'path', 'terraform', 'tofu'])

export function targetOf({ root, steps }: Traversal): Target | undefined {
  const first = steps[0]
  if (!first || first.indexed || BUILT_IN.has(root)) return undefined
  const name = String(first.key)
  if (root === 'data' || root === 'ephemeral' || root === 'action' || root === 'resource') {
    const second = steps[1]
    if (!second || second.indexed) return undefined
    return { kind: root, key: resourceKey(root, name, String(second.key)), name: String(second.key), end: second.end, rest: steps.slice(2) }
  }
  const kind = root === 'var' ? 'variable' : root === 'local' || root === 'module' ? root : 'resource'
  return { kind, key: `${root}.${name}`, name, end: first.end, rest: steps.slice(1) }
}

/** The one output that a module reference names: `module.m.out` or `module.m[0].out`. */
export function outputNameOf({ rest: [first, second] }: Target): string | undefined {
  const step = first?.indexed ? second : first
  return step && !step.indexed ? String(step.key) : undefined
}
