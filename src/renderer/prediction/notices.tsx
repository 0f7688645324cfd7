import { Lightbulb, X } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { toCharacterColumn } from '../../core/base/columns'
import { counted } from '../../core/base/words'
import { hasFailed } from '../../core/results/outcome'
import type { Contradiction } from '../../core/results/plan-result'
import type { Invitation, WorkspaceState } from '../../shared/state'
import { usePrediction, useRoot, useWorkspace } from '../state/hooks'
import type { OpenRoot } from '../state/root'
import { attempt } from '../state/shell'
import { useWorkbench } from '../state/workbench'
import { SeverityIcon } from '../widgets/Banner'

const MAX_CONTRADICTIONS = 3

const canPredict = ({ plan }: WorkspaceState): boolean => !!plan && !plan.predictionsNeedPlan && !hasFailed(plan.outcome)

export function Contradictions({ found }: { found: Contradiction[] }): ReactNode {
  if (found.length === 0) return null
  return (
    <p className="note" data-contradictions>
      <SeverityIcon severity="warning" />
      <span>
        <b>The plan contradicts the prediction.</b>{' '}
        {found
          .slice(0, MAX_CONTRADICTIONS)
          .map(({ summary }) => summary)
          .join(' ')}
        {found.length > MAX_CONTRADICTIONS && ` It differs in ${counted(found.length - MAX_CONTRADICTIONS, 'more change')}.`}
      </span>
    </p>
  )
}

/** Says why edits have no prediction, once there are some. */
export function NeedsPlan(): ReactNode {
  const isWanting = useWorkspace((workspace) => workspace.plan?.stale && !workspace.activity && !canPredict(workspace))
  const failed = useWorkspace(({ plan }) => plan && hasFailed(plan.outcome))
  const hasPrediction = usePrediction(({ prediction }) => prediction !== null)
  if (!isWanting || hasPrediction) return null
  return (
    <p className="note">
      <SeverityIcon severity="info" />
      <span>
        {failed
          ? 'Edits are predicted as you type once a plan has worked.'
          : 'Plan once, and edits are predicted as you type. A stored plan keeps no values to predict from.'}
      </span>
    </p>
  )
}

/** Selects the place, so that the next key edits it. Once that is gone, the file is only opened. */
async function accept({ folder: { documents, editor }, selection }: OpenRoot, { file, select }: Invitation): Promise<void> {
  await documents.open(file)
  const lines = documents.store.getState().documents.get(file)?.text.split('\n') ?? []
  const pattern = new RegExp(select)
  const line = lines.findIndex((each) => pattern.test(each)) + 1
  const match = pattern.exec(lines[line - 1] ?? '')
  if (match) {
    const [start, end] = [0, match[0].length].map((offset) => ({ line, column: toCharacterColumn(match.input, match.index + offset + 1) }))
    selection.reveal({ filename: file, start: start!, end: end! })
  }
  editor.store.setState({ focusWanted: true })
}

/** An example's one small edit to try. */
export function ExampleInvitation(): ReactNode {
  const root = useRoot()
  const [dismissed, setDismissed] = useState(false)
  const invitation = useWorkbench(({ examples, example }) => examples.find(({ id }) => id === example)?.invitation)
  const isReady = useWorkspace(canPredict)
  if (!invitation || dismissed) return null
  return (
    <aside className="note invitation" aria-label="Try a prediction">
      <Lightbulb />
      <span>
        {!isReady && `${invitation.first ?? 'Plan first.'} `}
        {invitation.text}{' '}
        {isReady && (
          <button className="subject-link" onClick={() => attempt(accept(root, invitation))}>
            Go there
          </button>
        )}
      </span>
      <button className="icon-button" aria-label="Dismiss the suggestion" onClick={() => setDismissed(true)}>
        <X />
      </button>
    </aside>
  )
}
