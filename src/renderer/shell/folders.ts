import { ask, backend } from '../backend'
import { dirtyPaths, discardEdits, settleEdits } from '../editor/documents'
import { askUser, useShell } from '../state/shell'
import { useWorkbench } from '../state/workbench'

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

export async function resetExample(): Promise<void> {
  const { example } = useWorkbench.getState()
  if (example === null || !(await askUser('Start this example again?', 'Your edits to its scratch copy are deleted.', ['Start again'])))
    return
  await discardEdits(dirtyPaths())
  await ask('openExample', { id: example, fresh: true })
}
