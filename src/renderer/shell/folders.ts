import { ask, backend } from '../backend'
import { dirtyPaths, settleEdits } from '../editor/documents'
import { attempt } from '../state/shell'

async function leaveFolder(next: () => Promise<unknown>): Promise<void> {
  if (await settleEdits(dirtyPaths())) await next()
}

export const openFolder = (path: string): Promise<void> => leaveFolder(() => ask('openFolder', { path }))
export const openExample = (id: string): Promise<void> => leaveFolder(() => ask('openExample', { id }))
export const closeFolder = (): Promise<void> => leaveFolder(() => ask('closeFolder', {}))

export async function chooseFolder(): Promise<void> {
  const path = await backend.desktop?.chooseFolder()
  if (path) await openFolder(path)
}

export function acceptDroppedFolders(): void {
  const { desktop } = backend
  if (!desktop) return
  addEventListener('dragover', (event) => {
    if (event.dataTransfer?.types.includes('Files')) event.preventDefault()
  })
  const open = (event: DragEvent): void => {
    const file = event.dataTransfer?.files[0]
    if (!file) return
    event.preventDefault()
    // Monaco would paste the path.
    event.stopPropagation()
    attempt(openFolder(desktop.pathOf(file)))
  }
  addEventListener('drop', open, { capture: true })
}
