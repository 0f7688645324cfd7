import { backend } from '../backend'
import { attempt } from '../state/shell'
import { useWorkbench } from '../state/workbench'
import { openFolder } from './folders'
import { openPlanFile } from './plan-files'

function receive(event: DragEvent): void {
  const file = event.dataTransfer?.files[0]
  if (!file) return
  event.preventDefault()
  // Monaco would paste the path.
  event.stopPropagation()
  const isFolder = event.dataTransfer?.items[0]?.webkitGetAsEntry()?.isDirectory
  if (!isFolder && useWorkbench.getState().workspace) attempt(openPlanFile(file))
  else if (backend.desktop) attempt(openFolder(backend.desktop.pathOf(file)))
}

/** A dropped file is a plan for the open folder. Only the desktop can open a dropped folder. */
export function acceptDrops(): void {
  addEventListener('dragover', (event) => {
    if (event.dataTransfer?.types.includes('Files')) event.preventDefault()
  })
  addEventListener('drop', receive, { capture: true })
}
