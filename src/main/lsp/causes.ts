import { ACTIONS } from '../../core/base/actions'
import { placeOf } from '../../core/base/range'
import { describeCounts } from '../../core/base/words'
import { standingOf, type Shown } from '../../core/report/editor/explanation'
import { headlineOf } from '../../core/report/headline'
import { cascadeOf, shownStepOf } from '../../core/results/cascade'
import type { PlanResult } from '../../core/results/plan-result'
import type { CauseItem, CauseTree } from '../../shared/lsp'
import type { Places } from './places'
import type { Question } from './session'

/** The prediction while there is one, or else the plan. */
export async function shownIn({ ask, root }: Question): Promise<Shown | undefined> {
  const prediction = await ask('prediction', {})
  if (prediction) return { result: prediction.result, kind: 'prediction' }
  const result = await ask('plan', {})
  return result ? { result, kind: (await root.state()).plan?.stale ? 'stale-plan' : 'plan' } : undefined
}

const doubted = (text: string, uncertain: boolean | undefined): string => (uncertain ? `${text} (uncertain)` : text)

/** A branch's later rows stand under its first. */
function chainItems(result: PlanResult, cause: number, places: Places): CauseItem[] {
  const top: CauseItem[] = []
  const lists = [top]
  for (const row of cascadeOf(result, cause)) {
    const { step, depth, startsBranch } = row
    const [range] = step.ranges
    const { summary, action } = shownStepOf(row, false)
    const item: CauseItem = { label: doubted(summary, step.uncertain), action }
    // Another root's ranges are named from that root.
    if (range && step.root === undefined) Object.assign(item, { detail: placeOf(range), location: places.location(range) })
    const siblings = startsBranch && depth > 0 ? (lists[depth - 1]!.at(-1)!.children ??= []) : (lists[depth] ?? top)
    lists[depth] = siblings
    siblings.push(item)
  }
  return top
}

export async function causeTreeOf(question: Question): Promise<CauseTree> {
  const { places } = question
  const root = places.uri(question.root.place.root)
  const shown = await shownIn(question)
  if (!shown) return { root, summary: 'There is no plan yet. Run one, or use a plan file.', items: [] }
  const { result } = shown
  const causes = result.causes.map(({ title, uncertain, counts, range }, index) => ({
    label: doubted(title, uncertain),
    detail: describeCounts(counts),
    action: ACTIONS.find((action) => counts[action] > 0),
    location: range && places.location(range),
    children: chainItems(result, index, places),
  }))
  const errors = [...result.findings, ...result.diagnostics]
    .filter(({ severity }) => severity === 'error')
    .map(({ summary, range }) => ({ label: summary, detail: 'error', location: range && places.location(range) }))
  return { root, summary: [standingOf(shown), headlineOf(result)].filter(Boolean).join(' '), items: [...errors, ...causes] }
}
