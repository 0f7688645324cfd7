import { useState, type ReactNode } from 'react'
import { attempt, useShell } from '../state/shell'
import { useWorkbench } from '../state/workbench'
import { Modal } from '../widgets/Modal'
import { openFolder } from './folders'

const close = (): void => useShell.setState({ choosingFolder: false })

/** A page cannot learn a path from the system's own dialog, so in a browser it is typed. */
export function FolderDialog(): ReactNode {
  const served = useWorkbench((state) => state.servedFolder)
  const [path, setPath] = useState(served ?? '')
  const open = (): void => {
    close()
    attempt(openFolder(path))
  }
  const reach =
    served === null ? 'only the examples, as it was started without a folder' : 'the folder that it was started on, and those under it'
  return (
    <Modal title="Open folder" detail={`In a browser, Whyform opens ${reach}.`} onClose={close}>
      <form className="folder-form" action={open}>
        {served !== null && (
          <input className="input mono" aria-label="Path" required value={path} onChange={(event) => setPath(event.target.value)} />
        )}
        <p className="muted">
          For any other, run <code className="mono">whyform serve DIR</code>, or <code className="mono">npm start -- DIR</code> in a
          checkout.
        </p>
        <footer>
          <button type="button" className="button" onClick={close}>
            Close
          </button>
          {served !== null && <button className="button primary">Open</button>}
        </footer>
      </form>
    </Modal>
  )
}
