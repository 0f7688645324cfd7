import * as Menu from '@radix-ui/react-context-menu'
import { useRef, useState, type KeyboardEvent, type ReactNode, type SyntheticEvent } from 'react'
import { openPalette } from '../palette/store'
import { useFolder } from '../state/hooks'
import { attempt } from '../state/shell'
import { splitPath } from '../widgets/format'

interface Target {
  path: string
  isFolder: boolean
}

function targetOf({ target }: SyntheticEvent): Target | null {
  const row = target instanceof Element ? target.closest<HTMLElement>('[data-file]') : null
  return row && { path: row.dataset.file ?? '', isFolder: row.hasAttribute('aria-expanded') }
}

/** The context menu and the keys of the rows within it. */
export function FileMenu({ children }: { children: ReactNode }): ReactNode {
  const { files } = useFolder()
  const [target, setTarget] = useState<Target | null>(null)
  /** Run once the menu has given the focus back, so that a dialog can take it. */
  const chosen = useRef<() => void>(undefined)
  const folder = !target ? '' : target.isFolder ? target.path : splitPath(target.path).folder
  const rename = ({ path }: Target): void => files.askName({ purpose: 'rename', path })
  const remove = ({ path }: Target): void => attempt(files.delete(path))

  function onKeyDown(event: KeyboardEvent): void {
    const row = targetOf(event)
    const isDelete = event.key === 'Delete' || (event.key === 'Backspace' && event.metaKey)
    if (!row || event.repeat || !(isDelete || event.key === 'F2')) return
    event.preventDefault()
    if (isDelete) remove(row)
    else rename(row)
  }

  function runChosen(): void {
    const run = chosen.current
    chosen.current = undefined
    if (run) queueMicrotask(run)
  }

  const item = (label: string, run: () => void, hint?: string): ReactNode => (
    <Menu.Item className="dropdown-item" onSelect={() => (chosen.current = run)}>
      {label}
      <span className="muted">{hint}</span>
    </Menu.Item>
  )
  return (
    <Menu.Root>
      <Menu.Trigger asChild onContextMenu={(event) => setTarget(targetOf(event))} onKeyDown={onKeyDown}>
        <div className="file-rows">{children}</div>
      </Menu.Trigger>
      <Menu.Portal>
        <Menu.Content className="dropdown" collisionPadding={8} onCloseAutoFocus={runChosen}>
          {target && <Menu.Label className="list-heading">{target.path}</Menu.Label>}
          <Menu.Group>
            {item('New file…', () => files.askName({ purpose: 'file', path: folder }))}
            {item('New folder…', () => files.askName({ purpose: 'folder', path: folder }))}
          </Menu.Group>
          <Menu.Group>
            {target && item('Rename or move…', () => rename(target), 'F2')}
            {target && item('Delete', () => remove(target), 'Del')}
            {item('Restore a deleted file…', () => openPalette('deleted'))}
          </Menu.Group>
        </Menu.Content>
      </Menu.Portal>
    </Menu.Root>
  )
}
