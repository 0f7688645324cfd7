import { showCycle } from '../graph/store'
import type { ListedFinding } from '../state/findings'
import { inspect, reveal } from '../state/selection'

/** Tells the finding's story and opens its source. A cycle is drawn too. */
export function explainFinding(finding: ListedFinding): void {
  showCycle(finding)
  inspect({ kind: 'finding', id: finding.id })
  const range = finding.range ?? finding.steps.flatMap(({ ranges }) => ranges)[0]
  if (range) reveal(range)
}
