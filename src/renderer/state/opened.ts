import { create } from 'zustand'
import type { WorkspaceState } from '../../shared/api'
import { OpenFolder } from './folder'
import { OpenRoot } from './root'
import { dismissFailure } from './shell'

/** The root that this window shows, or `null` on the welcome screen. */
export const useOpenedRoot = create<OpenRoot | null>(() => null)

/** The only place where a root or a folder is opened or closed. */
export function followWorkspace(workspace: WorkspaceState | null): void {
  const before = useOpenedRoot.getState()
  const sameFolder = before?.folder.path === workspace?.folder ? before?.folder : undefined
  if (before && workspace && sameFolder && before.workspace.getState().root === workspace.root)
    return before.workspace.setState(workspace, true)
  if (!before && !workspace) return
  before?.close()
  if (!sameFolder) before?.folder.close()
  dismissFailure()
  useOpenedRoot.setState(workspace && new OpenRoot(sameFolder ?? new OpenFolder(workspace.folder), workspace), true)
}
