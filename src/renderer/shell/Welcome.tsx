import { FileDiff, FlaskConical, Folder, FolderOpen, type LucideIcon } from 'lucide-react'
import type { ReactNode } from 'react'
import { backend } from '../backend'
import { attempt } from '../state/shell'
import { useWorkbench } from '../state/workbench'
import { splitPath } from '../widgets/format'
import { CommandButton } from './CommandButton'
import { openExample, openFolder } from './folders'

/** The examples stay in sight. Open recent lists the rest. */
const RECENT_SHOWN = 4

function Entry({
  icon: Icon,
  title,
  detail,
  open,
}: {
  icon: LucideIcon
  title: string
  detail: string
  open: () => Promise<void>
}): ReactNode {
  return (
    <button className="list-row" onClick={() => attempt(open())}>
      <Icon />
      <span>
        <strong>{title}</strong>
        <span className="muted">{detail}</span>
      </span>
    </button>
  )
}

export function Welcome(): ReactNode {
  const { recent, examples } = useWorkbench()
  return (
    <div className="welcome">
      <h1>Terraform says what. Whyform says why.</h1>
      <p className="muted">Open a Terraform or OpenTofu repository, then click any edge to land on the line that made it.</p>
      <p className="muted">
        <CommandButton command="open-folder" icon={FolderOpen} look="button primary" />
        <CommandButton command="open-plan" icon={FileDiff} /> or drop {backend.desktop ? 'either' : 'a plan'} on this window
      </p>
      {recent.length > 0 && <h2>Recent</h2>}
      {recent.slice(0, RECENT_SHOWN).map((path) => (
        <Entry key={path} icon={Folder} title={splitPath(path).name} detail={path} open={() => openFolder(path)} />
      ))}
      {examples.length > 0 && <h2>Examples, opened as scratch copies</h2>}
      {examples.map(({ id, title, description }) => (
        <Entry key={id} icon={FlaskConical} title={title} detail={description} open={() => openExample(id)} />
      ))}
    </div>
  )
}
