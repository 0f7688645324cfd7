import { cached } from '../base/collections'
import { plural } from '../base/words'
import { cascadeOf, isCosmeticRow, shownStepOf, type CascadeRow } from '../results/cascade'
import type { PlanResult } from '../results/plan-result'
import type { Step } from '../results/step'
import { firstShowing } from './diff-text'

/**
 * Gives each cause's rows for a text that tells one cause after another, with their steps as they are printed. What follows from a change
 * just as it did under an earlier cause is counted, not told again.
 */
export function storyteller(result: PlanResult, namesParents?: true): (cause: number) => CascadeRow[] {
  const told = new Map<Step, Set<string>>()
  return (cause) => {
    const rows = cascadeOf(result, cause)
    const hasNews = rows.map(
      ({ step, label }, at) => (step.action !== undefined || rows[at + 1]?.parent !== at) && !told.get(step)?.has(label),
    )
    const followers = rows.map(() => 0)
    for (const [at, { parent, changes }] of [...rows.entries()].toReversed()) {
      if (parent === undefined) continue
      hasNews[parent] ||= hasNews[at] === true
      if (hasNews[at]) continue
      followers[parent] = (followers[parent] ?? 0) + (followers[at] ?? 0) + changes.length
    }
    const once = firstShowing()
    const places = new Map<number | undefined, number>()
    return rows.flatMap((row, at) => {
      const { step, label, parent, varies } = row
      if (parent !== undefined && !hasNews[at]) return []
      cached(told, step, () => new Set<string>()).add(label)
      const shown = shownStepOf(row, namesParents)
      const note = [
        shown.note,
        varies && `These details are those of ${step.address}; the others differ.`,
        followers[at] && `It leads on to ${plural(followers[at], 'change')} told above.`,
      ]
      places.set(at, places.size)
      const summary = shown.summary + (isCosmeticRow(result, row) ? ' (cosmetic)' : '')
      return {
        ...row,
        parent: places.get(parent),
        step: { ...shown, summary, note: note.filter(Boolean).join(' '), diff: once(shown.diff) },
      }
    })
  }
}
