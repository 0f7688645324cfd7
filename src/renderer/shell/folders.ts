import { ask, backend } from '../backend'
import { dirtyPaths, settleEdits } from '../editor/documents'
import { useShell } from '../state/shell'

async function leaveFolder(next: () => Promise<unknown>): Promise<void> {
  if (await settleEdits(dirtyPaths())) await next()
}

export const openFolder = (path: string): Promise<void> => leaveFolder(() => ask('openFolder', { path }))
export const openExample = (id: string): Promise<void> => leaveFolder(() => ask('openExample', { id }))
export const closeFolder = (): Promise<void> => leaveFolder(() => ask('closeFolder', {}))

export async function chooseFolder(): Promise<void> {
  if (!backend.desktop) return useShell.setState({ choosingFolder: true })
  const path = await backend.desktop.chooseFolder()
  if (path) await openFolder(path)
}
