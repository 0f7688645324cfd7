import { useState, type FormEvent, type ReactNode } from 'react'
import type { Problem } from '../../shared/api'
import { problemOf } from '../backend'
import { useShell, type TextQuestion } from '../state/shell'
import { Modal } from '../widgets/Modal'

function TextForm({ title, detail, label, initial, action, submit, cancel }: TextQuestion): ReactNode {
  const [text, setText] = useState(initial)
  const [problem, setProblem] = useState<Problem>()
  const send = (event: FormEvent): void => {
    event.preventDefault()
    submit(text.trim()).catch((error: unknown) => setProblem(problemOf(error)))
  }
  return (
    <Modal title={title} detail={detail} onClose={cancel}>
      <form className="folder-form" onSubmit={send}>
        <input
          className="input mono"
          aria-label={label}
          required
          spellCheck={false}
          value={text}
          onChange={(event) => setText(event.target.value)}
        />
        {problem && (
          <p role="alert">
            <span className="tone-error">{problem.title}</span> <span className="muted">{problem.advice}</span>
          </p>
        )}
        <footer>
          <button type="button" className="button" onClick={cancel}>
            Cancel
          </button>
          <button className="button primary">{action}</button>
        </footer>
      </form>
    </Modal>
  )
}

export function TextDialog(): ReactNode {
  const question = useShell((shell) => shell.textQuestion)
  return question && <TextForm key={question.title} {...question} />
}
