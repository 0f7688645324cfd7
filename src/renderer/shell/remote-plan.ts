import { REMOTE_PLAN_NOTICES } from '../../core/config/backend'
import { askUser } from '../state/shell'
import { useWorkbench } from '../state/workbench'

const agreedRoots = new Set<string>()

/** Says what a root's first plan will create on the server. Resolves to whether it may start. */
export async function confirmRemotePlan(): Promise<boolean> {
  const { workspace } = useWorkbench.getState()
  if (workspace?.overview?.remoteBackend !== 'cloud' || workspace.settings.planOnSave) return true
  const root = JSON.stringify([workspace.folder, workspace.root])
  if (agreedRoots.has(root)) return true
  if (!(await askUser('Create a remote run?', REMOTE_PLAN_NOTICES.cloud, ['Plan']))) return false
  agreedRoots.add(root)
  return true
}
