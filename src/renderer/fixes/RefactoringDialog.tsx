import { LoaderCircle } from 'lucide-react'
import type { ReactNode } from 'react'
import { listOf, plural } from '../../core/base/words'
import type { RefactoringProof } from '../../core/results/refactoring'
import { useDocuments, useRefactoring, useRoot, useWorkspace } from '../state/hooks'
import { attempt } from '../state/shell'
import { FileDiffs } from '../widgets/FileDiffs'
import { Modal } from '../widgets/Modal'
import './fixes.css'

const VERDICTS: Record<RefactoringProof['verdict'], { label: string; tone: string; action: string }> = {
  same: { label: 'Proven', tone: 'create', action: 'Apply' },
  differs: { label: 'Changes the plan', tone: 'error', action: 'Apply anyway' },
  errors: { label: 'Fails', tone: 'error', action: 'Apply anyway' },
  unproven: { label: 'Unproven', tone: 'warning', action: 'Apply unproven' },
}

export function RefactoringDialog(): ReactNode {
  const { refactoring: preview, folder } = useRoot()
  const shown = useRefactoring()
  const progress = useWorkspace((workspace) => workspace.activity?.message)
  useDocuments(({ documents }) => documents)
  if (!shown) return null
  const { refactoring, proof, problem } = shown
  const { title, edits, moves, caveats } = refactoring
  const { label, tone, action } = VERDICTS[proof?.verdict ?? 'unproven']
  const unsaved = folder.documents.dirtyPaths().filter((dirty) => edits.some(({ path }) => path === dirty))
  const remarks = [
    ...(proof?.details ?? []),
    ...(problem ? [problem.advice] : []),
    ...caveats,
    ...(unsaved.length > 0 ? [`Applying also saves your edits in ${listOf(unsaved)}.`] : []),
  ]
  const close = (): void => preview.close()
  return (
    <Modal
      wide
      title={title}
      detail={`It edits ${plural(edits.length, 'file')}${moves.length > 0 ? ` and writes ${plural(moves.length, 'moved block')}` : ''}. Your files change only when you apply it.`}
      onClose={close}
    >
      {proof || problem ? (
        <p className="fix-verdict" role="status">
          <strong className={`tone-${tone}`}>{label}:</strong> {proof?.outcome ?? problem?.title}
        </p>
      ) : (
        <p className="activity fix-verdict muted" role="status">
          <LoaderCircle /> {progress ?? 'Starting…'}
        </p>
      )}
      {remarks.length > 0 && (
        <ul className="refactoring-remarks" tabIndex={0} aria-label="Before you apply it">
          {remarks.map((remark, index) => (
            <li key={index}>{remark}</li>
          ))}
        </ul>
      )}
      <FileDiffs files={edits} />
      <footer>
        <button className="button" autoFocus onClick={close}>
          Cancel
        </button>
        {problem?.remedy === 'trust' && (
          <button className="button" onClick={() => attempt(preview.trustAndProve(refactoring))}>
            Trust this folder and prove it
          </button>
        )}
        <button className={proof?.verdict === 'same' ? 'button primary' : 'button'} onClick={() => attempt(preview.apply(shown))}>
          {action}
          {proof?.needsInit && ' and run init'}
        </button>
      </footer>
    </Modal>
  )
}
