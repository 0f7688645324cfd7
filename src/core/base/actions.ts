export type Action = 'create' | 'update' | 'replace' | 'delete' | 'read' | 'forget'

export const ACTION_SYMBOLS: Record<Action, string> = { create: '+', update: '~', replace: '±', delete: '−', read: '<=', forget: '.' }

/** Most destructive first. */
export const ACTIONS: readonly Action[] = ['delete', 'replace', 'forget', 'update', 'create', 'read']

export type ActionCounts = Record<Action, number>

export function countActions(changes: Iterable<{ action: Action }>): ActionCounts {
  const counts: ActionCounts = { create: 0, update: 0, replace: 0, delete: 0, read: 0, forget: 0 }
  for (const { action } of changes) counts[action]++
  return counts
}
