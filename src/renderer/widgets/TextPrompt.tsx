import { useState, type FocusEventHandler, type FormEvent, type ReactNode } from 'react'
import type { Problem } from '../../shared/api'
import { problemOf } from '../backend'
import type { TextQuestion } from '../state/shell'
import { Modal } from './Modal'

interface Props extends TextQuestion<unknown> {
  /** Whether there is enough text to submit. */
  isComplete?: (text: string) => boolean
  onFocus?: FocusEventHandler<HTMLInputElement>
}

/** Asks for a line of text. Its owner takes it away once `submit` has succeeded. */
export function TextPrompt({ title, detail, label, initial, action, submit, cancel, isComplete = Boolean, onFocus }: Props): ReactNode {
  const [typed, setTyped] = useState(initial)
  const [problem, setProblem] = useState<Problem | null>(null)
  const [isBusy, setBusy] = useState(false)

  function send(event: FormEvent): void {
    event.preventDefault()
    setBusy(true)
    submit(typed.trim()).catch((error: unknown) => {
      setProblem(problemOf(error))
      setBusy(false)
    })
  }

  return (
    <Modal title={title} detail={detail} onClose={cancel}>
      <form className="folder-form" onSubmit={send}>
        <input
          className="input mono"
          aria-label={label}
          aria-invalid={problem !== null}
          autoFocus
          spellCheck={false}
          value={typed}
          onFocus={onFocus ?? (({ target }) => target.select())}
          onChange={(event) => {
            setTyped(event.target.value)
            setProblem(null)
          }}
        />
        {problem && (
          <small className="tone-error" role="alert">
            {problem.title.replace(/\.$/, '')}. {problem.advice}
          </small>
        )}
        <footer>
          <button type="button" className="button" onClick={cancel}>
            Cancel
          </button>
          <button className="button primary" disabled={isBusy || !isComplete(typed.trim())}>
            {action}
          </button>
        </footer>
      </form>
    </Modal>
  )
}
