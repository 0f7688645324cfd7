import { useState, type FocusEvent, type FormEvent, type ReactNode } from 'react'
import { joinPath } from '../../core/base/paths'
import type { Problem } from '../../shared/api'
import { problemOf } from '../backend'
import { useFiles, useFolder } from '../state/hooks'
import { Modal } from '../widgets/Modal'
import type { Naming } from './files'

const WORDS = {
  file: { title: 'New file', detail: 'Its path from the top of the folder. Missing folders are made.', action: 'Create' },
  folder: { title: 'New folder', detail: 'Its path from the top of the folder.', action: 'Create' },
  rename: { title: 'Rename or move', detail: 'Module sources and file() calls that name it are left as they are.', action: 'Rename' },
}

/** The name without its folder or extension, so that typing replaces only that. */
function selectName({ target }: FocusEvent<HTMLInputElement>): void {
  const start = target.value.lastIndexOf('/') + 1
  const dot = target.value.indexOf('.', start + 1)
  target.setSelectionRange(start, dot < 0 ? target.value.length : dot)
}

function OpenNameDialog({ purpose, path }: Naming): ReactNode {
  const { files } = useFolder()
  const [typed, setTyped] = useState(purpose === 'rename' ? path : path && `${path}/`)
  const [problem, setProblem] = useState<Problem | null>(null)
  const [isBusy, setBusy] = useState(false)
  const { title, detail, action } = WORDS[purpose]
  const close = (): void => files.askName(null)

  function submit(event: FormEvent): void {
    event.preventDefault()
    setBusy(true)
    const named = joinPath('.', typed.trim())
    const work = purpose === 'rename' ? files.rename(path, named) : files.create(purpose, named)
    work.catch((error: unknown) => {
      setProblem(problemOf(error))
      setBusy(false)
    })
  }

  const isUnnamed = /(^|\/)$/.test(typed.trim()) && (purpose !== 'folder' || typed.trim() === (path && `${path}/`))
  return (
    <Modal title={title} detail={detail} onClose={close}>
      <form className="folder-form" onSubmit={submit}>
        <input
          className="input mono"
          aria-label="Path"
          aria-invalid={problem !== null}
          autoFocus
          spellCheck={false}
          value={typed}
          onFocus={selectName}
          onChange={(event) => {
            setTyped(event.target.value)
            setProblem(null)
          }}
        />
        {problem && (
          <small className="tone-error" role="alert">
            {problem.title}. {problem.advice}
          </small>
        )}
        <footer>
          <button type="button" className="button" onClick={close}>
            Cancel
          </button>
          <button className="button primary" disabled={isBusy || isUnnamed}>
            {action}
          </button>
        </footer>
      </form>
    </Modal>
  )
}

export function NameDialog(): ReactNode {
  const naming = useFiles((files) => files.naming)
  return naming && <OpenNameDialog key={`${naming.purpose} ${naming.path}`} {...naming} />
}
