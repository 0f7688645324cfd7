import { mkdir, writeFile } from 'node:fs/promises'
import path from 'node:path'
import { readBytes } from '../files/disk'
import { ProblemError } from '../problem'
import { pushState, type Invocation } from '../terraform/runner'

/** Terraform uses the backend that init recorded, or stops. A later override file of the user's could have displaced ours. */
function requirePrivateBackend(dataDir: string): void {
  const record = readBytes(path.join(dataDir, 'terraform.tfstate'))?.toString() ?? '{}'
  const { backend } = JSON.parse(record) as { backend?: { type: string; config?: { path?: unknown; workspace_dir?: unknown } } }
  if (!backend || (backend.type === 'local' && !backend.config?.path && !backend.config?.workspace_dir)) return
  throw new ProblemError({
    code: 'backend-overridden',
    title: 'An override file keeps the trial from using a private state',
    advice: 'Rename the override file that sets the backend, so that it sorts before zz_whyform_override.tf.',
  })
}

/** Gives a copy the state that was pulled. Where state is encrypted, OpenTofu reads only what it has encrypted itself. */
export async function placeState(copy: Invocation, dataDir: string, state: string, encrypted: boolean): Promise<void> {
  requirePrivateBackend(dataDir)
  const { dir, workspace = 'default' } = copy
  const stateDir = workspace === 'default' ? dir : path.join(dir, 'terraform.tfstate.d', workspace)
  await mkdir(stateDir, { recursive: true })
  if (state.trim() === '') return
  await (encrypted ? pushState(copy, state) : writeFile(path.join(stateDir, 'terraform.tfstate'), state))
}
