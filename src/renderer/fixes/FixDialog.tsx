import { LoaderCircle } from 'lucide-react'
import type { ReactNode } from 'react'
import { ACTION_SYMBOLS } from '../../core/base/actions'
import { verdictOf, type Proof } from '../../core/results/fix'
import { runCommand } from '../shell/commands'
import { usePreview, useRoot, useWorkspace } from '../state/hooks'
import { attempt } from '../state/shell'
import { FileDiffs } from '../widgets/FileDiffs'
import { Modal } from '../widgets/Modal'

const TONES = { good: 'create', doubtful: 'warning', bad: 'error' }

function Verdict({ proof }: { proof: Proof }): ReactNode {
  const { label, tone } = verdictOf(proof)
  const remarks = [
    ...proof.errors,
    ...proof.caveats,
    ...proof.newChanges.map(({ action, address }) => `New in the plan: ${ACTION_SYMBOLS[action]} ${address}`),
    ...proof.lostOrderings.map(({ from, to }) => `${from} no longer waits for ${to}`),
  ]
  return (
    <>
      <p className="fix-verdict" role="status">
        <strong className={`tone-${TONES[tone]}`}>{label}:</strong> {proof.outcome}
        {proof.changesBehaviour && <span className="pill tone-warning">changes behaviour</span>}
      </p>
      <ul className="plain-list fix-remarks muted" tabIndex={0} aria-label="Before you apply it">
        {remarks.map((remark) => (
          <li key={remark}>{remark}</li>
        ))}
      </ul>
    </>
  )
}

export function FixDialog(): ReactNode {
  const root = useRoot()
  const preview = usePreview()
  const progress = useWorkspace((workspace) => workspace.activity?.message)
  if (!preview) return null
  const { offer, proven, problem } = preview
  const close = (): void => attempt(root.preview.close())
  return (
    <Modal
      wide
      title={offer.summary}
      detail="Terraform plans a private copy with and without the fix. Your files change only when you apply it."
      onClose={close}
    >
      {proven && <Verdict proof={proven.proof} />}
      {proven && <FileDiffs files={proven.files} />}
      {problem && (
        <p role="alert">
          <strong className="tone-error">{problem.title}.</strong> {problem.advice}
        </p>
      )}
      {!proven && !problem && (
        <p className="activity fix-verdict muted" role="status">
          <LoaderCircle /> {progress ?? 'Starting…'}
        </p>
      )}
      <footer>
        <button className="button" onClick={close}>
          Cancel
        </button>
        {problem?.remedy === 'init' && (
          <button className="button" onClick={() => attempt(root.preview.close().then(() => runCommand('init')))}>
            Run init
          </button>
        )}
        <button className="button primary" disabled={proven?.proof.verdict !== 'helps'} onClick={() => attempt(root.preview.apply(offer))}>
          Apply
        </button>
      </footer>
    </Modal>
  )
}
