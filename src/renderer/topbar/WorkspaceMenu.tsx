import type { ReactNode } from 'react'
import type { WorkspaceState } from '../../shared/api'
import { ask } from '../backend'
import { useQuery } from '../state/query'
import { attempt } from '../state/shell'
import { Menu, MenuChoices } from '../widgets/Menu'

/** Mounted each time the menu opens, which is when Terraform is asked again. */
function Choices({ workspace: { settings, workspaces } }: { workspace: WorkspaceState }): ReactNode {
  const { value: listed, problem } = useQuery('listWorkspaces', {}, () => 0)
  return (
    <>
      <MenuChoices
        value={settings.workspace ?? ''}
        options={[{ value: '', label: 'As selected in Terraform' }, ...workspaces.map((value) => ({ value, label: value }))]}
        onChange={(chosen) => attempt(ask('updateSettings', { workspace: chosen || null }))}
      />
      {!listed && <p className="menu-note muted">{problem ? `Workspaces cannot be listed. ${problem.title}.` : 'Listing workspaces…'}</p>}
    </>
  )
}

export function WorkspaceMenu({ workspace }: { workspace: WorkspaceState }): ReactNode {
  return (
    <Menu
      title="Terraform workspace"
      label={
        <>
          <span className="muted topbar-label">workspace</span> {workspace.currentWorkspace}
        </>
      }
    >
      <Choices workspace={workspace} />
    </Menu>
  )
}
