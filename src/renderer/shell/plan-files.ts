import { ask } from '../backend'
import { useOpenedRoot } from '../state/opened'
import { attempt, dismissFailure } from '../state/shell'
import { settleAllEdits } from './folders'

function base64Of(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader()
    reader.addEventListener('load', () => resolve(typeof reader.result === 'string' ? (reader.result.split(',')[1] ?? '') : ''))
    reader.addEventListener('error', () => reject(reader.error))
    reader.readAsDataURL(file)
  })
}

/** A binary plan may come with its JSON, for when Terraform cannot convert it here. */
export async function openPlanFiles(files: File[]): Promise<void> {
  const [file, json] = files.toSorted((a, b) => Number(a.name.endsWith('.json')) - Number(b.name.endsWith('.json')))
  if (!file || !(file.name.endsWith('.json') || (await settleAllEdits()))) return
  await ask('openPlanFile', { name: file.name, base64: await base64Of(file), jsonBase64: json && (await base64Of(json)) })
  dismissFailure()
  // A binary plan has just opened a root of its own.
  const root = useOpenedRoot.getState()
  root?.selection.inspect(null)
  root?.folder.panes.showSidebar('causes')
}

export function choosePlanFile(): void {
  const input = document.createElement('input')
  input.type = 'file'
  input.multiple = true
  input.addEventListener('change', () => attempt(openPlanFiles([...(input.files ?? [])])))
  input.click()
}
