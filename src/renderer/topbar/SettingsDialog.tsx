import { useState, type ReactNode } from 'react'
import { PRODUCT_NAMES } from '../../core/base/words'
import { REMOTE_PLAN_NOTICES } from '../../core/config/backend'
import { providerTitle } from '../../core/schema/schemas'
import type { RootSettings, WorkspaceState } from '../../shared/api'
import { WORKSPACE_NAME, WORKSPACE_NAME_RULE } from '../../shared/workspace-name'
import { ask } from '../backend'
import { changeAppearance, useAppearance } from '../state/appearance'
import { useQuery } from '../state/query'
import { attempt, useShell } from '../state/shell'
import { Modal } from '../widgets/Modal'

const BINARIES = ['auto', 'terraform', 'tofu'] as const

const close = (): void => useShell.setState({ settingsOpen: false })

function Toggle({
  label,
  hint,
  checked,
  onChange,
}: {
  label: string
  hint?: string
  checked: boolean
  onChange: (checked: boolean) => void
}): ReactNode {
  return (
    <label className="toggle">
      <input type="checkbox" checked={checked} onChange={(event) => onChange(event.target.checked)} />
      <span>
        {label}
        {hint && <small className="muted">{hint}</small>}
      </span>
    </label>
  )
}

function VarFiles({ chosen, onChange }: { chosen: string[]; onChange: (varFiles: string[]) => void }): ReactNode {
  const files = useQuery('listFiles', {}, (workspace) => workspace.treeRevision).value ?? []
  const offered = files.filter((path) => /\.tfvars(\.json)?$/.test(path) && !chosen.includes(path))
  return (
    <fieldset>
      <legend>Variable files</legend>
      <small className="muted">Later files win. The root’s terraform.tfvars and *.auto.tfvars always load.</small>
      {chosen.map((path) => (
        <Toggle key={path} label={path} checked onChange={() => onChange(chosen.filter((other) => other !== path))} />
      ))}
      <select
        className="input"
        aria-label="Add a variable file"
        value=""
        disabled={offered.length === 0}
        onChange={(event) => onChange([...chosen, event.target.value])}
      >
        <option value="">{offered.length > 0 ? 'Add a file…' : 'No other .tfvars file in this folder'}</option>
        {offered.map((path) => (
          <option key={path}>{path}</option>
        ))}
      </select>
    </fieldset>
  )
}

const SCHEMA_STATES = { ready: 'Ready.', reading: 'Being read…', missing: 'None.', failed: 'Could not be read.' }

function ProviderSchemas({ schemas }: { schemas: WorkspaceState['schemas'] }): ReactNode {
  if (schemas.length === 0) return null
  return (
    <fieldset>
      <legend>Provider schemas</legend>
      {schemas.map(({ source, version, state, reason }) => (
        <small key={source} className={state === 'failed' ? 'tone-error' : 'muted'}>
          {providerTitle(source, version)}: {SCHEMA_STATES[state]} {reason}
        </small>
      ))}
    </fieldset>
  )
}

export function SettingsDialog({ workspace }: { workspace: WorkspaceState }): ReactNode {
  const [settings, setSettings] = useState(workspace.settings)
  const [trusted, setTrusted] = useState(workspace.trusted)
  const [formatOnSave, setFormatOnSave] = useState(useAppearance((appearance) => appearance.formatOnSave === true))
  const change = (changes: Partial<RootSettings>): void => setSettings({ ...settings, ...changes })
  const isMisnamed = settings.workspace !== null && !WORKSPACE_NAME.test(settings.workspace)

  // Trust goes first when it is withdrawn and last when it is given, so that no plan runs on the wrong settings.
  async function save(): Promise<void> {
    close()
    changeAppearance({ formatOnSave })
    if (workspace.trusted && !trusted) await ask('setTrust', { trusted })
    await ask('updateSettings', settings)
    if (!workspace.trusted && trusted) await ask('setTrust', { trusted })
  }

  return (
    <Modal title="Settings" detail={`Remembered for ${workspace.root === '.' ? workspace.name : workspace.root}.`} onClose={close}>
      <form className="settings" action={() => attempt(save())}>
        <div className="settings-pair">
          <label>
            Program
            <select
              className="input"
              value={settings.binary}
              onChange={(event) => change({ binary: BINARIES[event.target.selectedIndex] })}
            >
              {BINARIES.map((binary) => (
                <option key={binary} value={binary}>
                  {binary === 'auto' ? 'Whichever is installed' : PRODUCT_NAMES[binary]}
                </option>
              ))}
            </select>
          </label>
          <label>
            Workspace
            <input
              className="input"
              placeholder="As selected in Terraform"
              defaultValue={settings.workspace ?? ''}
              aria-invalid={isMisnamed}
              onChange={(event) => change({ workspace: event.target.value.trim() || null })}
            />
          </label>
        </div>
        {isMisnamed && (
          <small className="tone-error" role="alert">
            {WORKSPACE_NAME_RULE}.
          </small>
        )}
        <VarFiles chosen={settings.varFiles} onChange={(varFiles) => change({ varFiles })} />
        <Toggle
          label="Plan on save"
          hint={
            workspace.overview?.remoteBackend ? REMOTE_PLAN_NOTICES[workspace.overview.remoteBackend] : 'Saves in other editors count too.'
          }
          checked={settings.planOnSave}
          onChange={(planOnSave) => change({ planOnSave })}
        />
        <Toggle
          label="Refresh before planning"
          hint="Slower, but sees changes made outside Terraform."
          checked={settings.refresh}
          onChange={(refresh) => change({ refresh })}
        />
        <Toggle label="Format on save" hint="Runs fmt, in every folder that you trust." checked={formatOnSave} onChange={setFormatOnSave} />
        <Toggle
          label="Trust this folder"
          hint="Lets Whyform run Terraform in any of its root modules."
          checked={trusted}
          onChange={setTrusted}
        />
        <ProviderSchemas schemas={workspace.schemas} />
        <footer>
          <button type="button" className="button" onClick={close}>
            Cancel
          </button>
          <button className="button primary" disabled={isMisnamed}>
            Save settings
          </button>
        </footer>
      </form>
    </Modal>
  )
}
