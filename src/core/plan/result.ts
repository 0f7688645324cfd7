import type { Diagnostic } from '../range'

export type Action = 'create' | 'update' | 'replace' | 'delete' | 'read' | 'forget'

export const ACTION_SYMBOLS: Record<Action, string> = { create: '+', update: '~', replace: '±', delete: '−', read: '<=', forget: '.' }

/** Most destructive first. */
export const ACTIONS: readonly Action[] = ['delete', 'replace', 'forget', 'update', 'create', 'read']

export type ActionCounts = Record<Action, number>

export type Flavour = 'terraform' | 'tofu'

export interface Change {
  /** The instance, such as `module.a["k"].t.n[0]`. */
  address: string
  /** Its node in the graph, such as `module.a.t.n`. */
  block: string
  action: Action
}

/** All that is kept of a plan. It is plain data with every secret already masked, so it can be stored and shown. */
export interface PlanResult {
  flavour: Flavour
  /** Missing when Terraform failed before it wrote a plan. */
  terraformVersion?: string
  /** `partial`: errored or targeted. `failed`: there is no plan, only diagnostics. */
  status: 'complete' | 'partial' | 'failed'
  counts: ActionCounts
  changes: Change[]
  diagnostics: Diagnostic[]
}

export function countActions(changes: Iterable<{ action: Action }>): ActionCounts {
  const counts: ActionCounts = { create: 0, update: 0, replace: 0, delete: 0, read: 0, forget: 0 }
  for (const { action } of changes) counts[action]++
  return counts
}
