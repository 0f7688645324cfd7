import { ask, backend } from '../backend'
import { useOpenedRoot } from '../state/opened'
import { askUser, useShell } from '../state/shell'
import { useWorkbench } from '../state/workbench'

/** Resolves to true when leaving the folder, if one is open, would leave no edit behind. */
export async function settleAllEdits(): Promise<boolean> {
  return (await useOpenedRoot.getState()?.folder.documents.settleEdits()) ?? true
}

async function leaveFolder(next: () => Promise<unknown>): Promise<void> {
  if (await settleAllEdits()) await next()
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
  await useOpenedRoot.getState()?.folder.documents.discardEdits()
  await ask('openExample', { id: example, fresh: true })
}
