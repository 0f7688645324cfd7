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

/** How sure a predicted change is. */
export interface Foreseen {
  certain: boolean
  /** An update that may turn out a replacement, as no plan has shown which. */
  mayReplace?: true | undefined
  /** The last plan already holds it, just so. */
  isPlanned?: true | undefined
  /** The last plan holds it, and the edits leave it only possible. */
  isStill?: true | undefined
  /** The last plan changes the object too, with other values, and the edits make the action no worse. */
  isNoWorse?: true | undefined
  /** A data source that is read during the plan, with an answer that only that plan can give. */
  isAskedAnew?: true | undefined
}

const PARTICIPLES: Record<Action, string> = {
  create: 'created',
  update: 'updated',
  replace: 'replaced',
  delete: 'destroyed',
  read: 'read during apply',
  forget: 'forgotten, but not destroyed',
}

const modalOf = (foreseen?: Foreseen): string => (foreseen?.certain ? 'would' : foreseen?.isStill ? 'may still' : 'may')

/** Such as `is replaced`, or for a prediction `may be updated or replaced`. */
export function predicateOf(action: Action, foreseen?: Foreseen): string {
  if (!foreseen) return `is ${PARTICIPLES[action]}`
  if (foreseen.isAskedAnew)
    return foreseen.certain ? 'would give another answer' : 'would be read anew, and only a plan can give its answer'
  return `${modalOf(foreseen)} be ${PARTICIPLES[action]}${foreseen.mayReplace ? ' or replaced' : ''}`
}

const VERBS: Record<Action, string> = {
  create: 'create',
  update: 'update',
  replace: 'replace',
  delete: 'destroy',
  read: 'defer',
  forget: 'forget',
}

/** What an edit does to something, such as `would replace` or `may update or replace`. */
export function verbOf(action: Action, foreseen?: Foreseen): string {
  if (foreseen?.isAskedAnew) return 'would reread'
  return `${modalOf(foreseen)} ${VERBS[action]}${foreseen?.mayReplace ? ' or replace' : ''}`
}
