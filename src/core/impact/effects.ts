import { groupBy } from '../base/collections'

/** The worst that a change could do to a block, worst first. */
export const EFFECTS = ['replace', 'instances', 'update-or-replace', 'update', 'read', 'planned'] as const
export type Effect = (typeof EFFECTS)[number]

const TITLES: Record<Effect, string> = {
  replace: 'Could be replaced',
  instances: 'Could gain or lose instances',
  'update-or-replace': 'Could be updated or replaced',
  update: 'Could be updated in place',
  read: 'Could be read anew',
  planned: 'Already to be created or replaced, and could get other values',
}

/** What could change, worst first. */
export function byEffect<Affected extends { effect?: Effect }>(mayChange: Affected[]): { title: string; affected: Affected[] }[] {
  const groups = groupBy(mayChange, ({ effect }) => effect)
  return [...EFFECTS, undefined].flatMap((effect) => {
    const affected = groups.get(effect)
    return affected ? { title: effect ? TITLES[effect] : 'Could change', affected } : []
  })
}
