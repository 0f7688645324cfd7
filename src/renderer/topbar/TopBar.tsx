import { ChevronDown, ChevronRight, Moon, Search, Settings, Sun } from 'lucide-react'
import type { ReactNode } from 'react'
import icon from '../../../resources/icon.svg'
import { PRODUCT_NAMES } from '../../core/base/words'
import type { WorkspaceState } from '../../shared/api'
import type { CommandId } from '../../shared/commands'
import { ExportMenu } from '../export/ExportMenu'
import { openPalette } from '../palette/store'
import { CommandButton } from '../shell/CommandButton'
import { CommandItems } from '../shell/CommandItems'
import { useShell } from '../state/shell'
import { useTheme } from '../state/theme'
import { useWorkbench } from '../state/workbench'
import { rootLabel } from '../widgets/format'
import { Menu } from '../widgets/Menu'
import { BaseMenu } from './BaseMenu'
import { RunStatus } from './RunStatus'
import { SettingsDialog } from './SettingsDialog'
import { WorkspaceMenu } from './WorkspaceMenu'
import './topbar.css'

const FOLDER_COMMANDS: CommandId[][] = [
  ['open-folder', 'open-recent', 'open-example', 'reset-example', 'open-plan'],
  ['new-file', 'save', 'save-all'],
  ['show-roots', 'init'],
  ['close-folder'],
]

function Place({ workspace }: { workspace: WorkspaceState }): ReactNode {
  const { name, folder, root, roots } = workspace
  return (
    <>
      <Menu title={folder} label={<strong>{name}</strong>}>
        <CommandItems groups={FOLDER_COMMANDS} />
      </Menu>
      {roots.some((path) => path !== '.') && (
        <>
          <ChevronRight className="muted" />
          <button className="quiet-button" title="Root module" aria-haspopup="dialog" onClick={() => openPalette('roots')}>
            <span className="ellipsis ellipsis-first">
              <bdi>{rootLabel(root)}</bdi>
            </span>
            <ChevronDown className="muted" />
          </button>
        </>
      )}
      <WorkspaceMenu workspace={workspace} />
      <BaseMenu workspace={workspace} />
    </>
  )
}

function Watching({ workspace: { trusted, terraform, settings, problem } }: { workspace: WorkspaceState }): ReactNode {
  const connected = useShell((shell) => shell.connected)
  // Terraform is still being looked for.
  if (connected && trusted && !terraform && !problem) return null
  const watching = connected && trusted && terraform !== null && settings.planOnSave
  const reason = !connected ? 'offline' : !trusted ? 'not trusted' : terraform ? 'manual plans' : 'graph only'
  const product = terraform && `${PRODUCT_NAMES[terraform.flavour]} ${terraform.version}`
  const hint = watching ? `Every save runs a plan with ${product}` : 'Saving does not run a plan'
  return (
    <span className="topbar-fact" title={hint}>
      <span className={watching ? 'dot tone-create' : 'dot'} />
      {watching ? 'watching' : reason}
      {product && <span className="topbar-version">· {product}</span>}
    </span>
  )
}

export function TopBar(): ReactNode {
  const workspace = useWorkbench((state) => state.workspace)
  const settingsOpen = useShell((shell) => shell.settingsOpen)
  const theme = useTheme()
  return (
    <header className="topbar">
      <img className="topbar-logo" src={icon} alt="" />
      {workspace ? (
        <>
          <Place workspace={workspace} />
          <Watching workspace={workspace} />
          <span className="topbar-gap" />
          <RunStatus workspace={workspace} />
          <ExportMenu />
          <CommandButton command="settings" icon={Settings} look="icon-button" />
          {settingsOpen && <SettingsDialog workspace={workspace} />}
        </>
      ) : (
        <strong className="topbar-gap">Whyform</strong>
      )}
      <CommandButton command="show-commands" icon={Search} look="icon-button" />
      <CommandButton command="toggle-theme" icon={theme === 'dark' ? Sun : Moon} look="icon-button" />
    </header>
  )
}
