import type { ListedFinding } from '../state/findings'
import type { OpenRoot } from '../state/root'

/** Tells the finding's story, draws it and opens its source. */
export function explainFinding({ graph, selection }: OpenRoot, finding: ListedFinding): void {
  graph.showFinding(finding)
  selection.inspect({ kind: 'finding', id: finding.id })
  const range = finding.range ?? finding.steps.flatMap(({ ranges }) => ranges)[0]
  if (range) selection.reveal(range)
}
