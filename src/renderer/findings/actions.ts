import { showFinding } from '../graph/store'
import type { ListedFinding } from '../state/findings'
import { inspect, reveal } from '../state/selection'

/** Tells the finding's story, draws it and opens its source. */
export function explainFinding(finding: ListedFinding): void {
  showFinding(finding)
  inspect({ kind: 'finding', id: finding.id })
  const range = finding.range ?? finding.steps.flatMap(({ ranges }) => ranges)[0]
  if (range) reveal(range)
}
