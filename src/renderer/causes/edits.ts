import { ACTION_SYMBOLS, ACTIONS, type Action } from '../../core/base/actions'
import type { Range } from '../../core/base/range'
import type { Edit } from '../../core/results/edit'
import { editOf, siteOf } from '../../core/results/edit-facts'
import type { Cause, PlanResult } from '../../core/results/plan-result'

const VERBS: Record<Action, string> = {
  create: 'creates',
  update: 'updates',
  replace: 'replaces',
  delete: 'destroys',
  read: 'defers',
  forget: 'forgets',
}

/** Where the editor shows a cause. A removal is shown at its gap. */
export function siteOfCause(plan: PlanResult, cause: Cause): Range | undefined {
  const edit = editOf(plan, cause)
  return edit ? siteOf(edit) : cause.range
}

/** Names that outlast a new plan. One for each edit, in order. */
export function editIdsOf({ edits = [] }: PlanResult): string[] {
  const seen = new Map<string, number>()
  return edits.map((edit) => {
    const name = `${edit.title} ${(siteOf(edit) ?? edit.oldRange)?.filename}`
    const repeats = seen.get(name) ?? 0
    seen.set(name, repeats + 1)
    return `${name} ${repeats}`
  })
}

/** What an edit does, such as `replaces 2, updates 1`, with the symbol and colour of the worst of it. */
export function verdictOf({ effect, counts }: Edit): { symbol: string; tone: Action | 'calm'; words: string } {
  if (effect === 'none') return { symbol: '○', tone: 'calm', words: 'changes nothing' }
  if (effect === 'rides') return { symbol: '↳', tone: 'calm', words: 'rides along' }
  const actions = ACTIONS.filter((action) => counts[action] > 0)
  const worst = { destroys: 'delete' as const, replaces: 'replace' as const, changes: undefined }[effect]
  // Its counts include what it only rides along with.
  const own = worst ? actions : actions.filter((action) => action !== 'delete' && action !== 'replace')
  const tone = worst ?? own[0] ?? 'update'
  const words = own.map((action) => `${VERBS[action]} ${counts[action]}`).join(', ')
  return { symbol: ACTION_SYMBOLS[tone], tone, words: words || 'changes outputs or addresses' }
}
