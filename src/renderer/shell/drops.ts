import { backend } from '../backend'
import { attempt } from '../state/shell'
import { openFolder } from './folders'
import { openPlanFiles } from './plan-files'

function receive(event: DragEvent): void {
  const file = event.dataTransfer?.files[0]
  if (!file) return
  event.preventDefault()
  // Monaco would paste the path.
  event.stopPropagation()
  const isFolder = event.dataTransfer?.items[0]?.webkitGetAsEntry()?.isDirectory
  if (!isFolder && !/\.(tf|tofu|tfvars)$/.test(file.name)) attempt(openPlanFiles([...(event.dataTransfer?.files ?? [])]))
  else if (backend.desktop) attempt(openFolder(backend.desktop.pathOf(file)))
}

/** A dropped file is a plan, unless it is configuration. Only the desktop can open a dropped folder. */
export function acceptDrops(): void {
  addEventListener('dragover', (event) => {
    if (event.dataTransfer?.types.includes('Files')) event.preventDefault()
  })
  addEventListener('drop', receive, { capture: true })
}
