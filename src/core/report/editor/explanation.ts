import { changeIdOf } from '../../results/identity'
import type { PlanResult } from '../../results/plan-result'
import { findingLines } from '../findings'
import { planText } from '../plan-text'
import { selectWithin } from '../selection'
import { diagnosticLines, type Palette } from '../terminal'

/** What an editor's lenses tell of. */
export interface Shown {
  result: PlanResult
  kind: 'plan' | 'stale-plan' | 'prediction'
}

const STANDINGS: Record<Shown['kind'], string> = {
  plan: '',
  'stale-plan': 'The files may have changed since this plan.',
  prediction: 'Prediction, not a plan.',
}

const same = (text: string): string => text
const PLAIN: Palette = { bold: same, dim: same, red: same, green: same, yellow: same, cyan: same, magenta: same }

export const standingOf = ({ kind }: Shown): string => STANDINGS[kind]

/** The text of `whyform why`. `subject` is an address, or a change's id, which stands for its whole block as a lens does. */
export function explanationOf(shown: Shown, subject: string | undefined): string {
  const { result } = shown
  const address = [...result.changes, ...result.outputs].find((change) => changeIdOf(change) === subject)?.block ?? subject
  const remarks = [
    ...result.findings.map((each) => findingLines(each, PLAIN)),
    ...result.diagnostics.map((each) => diagnosticLines(each, PLAIN)),
  ]
  return [
    standingOf(shown),
    ...(address === undefined ? remarks.map((lines) => lines.join('\n')) : []),
    planText(address === undefined ? result : selectWithin(result, address), address, PLAIN),
  ]
    .filter(Boolean)
    .join('\n\n')
}
