import { ask } from '../backend'
import { dirtyPaths, settleEdits } from '../editor/documents'
import { inspect } from '../state/selection'
import { attempt, showSidebar, useShell } from '../state/shell'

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
  if (!file || !(await settleEdits(file.name.endsWith('.json') ? [] : dirtyPaths()))) return
  await ask('openPlanFile', { name: file.name, base64: await base64Of(file), jsonBase64: json && (await base64Of(json)) })
  useShell.setState({ failure: null })
  inspect(null)
  showSidebar('causes')
}

export function choosePlanFile(): void {
  const input = document.createElement('input')
  input.type = 'file'
  input.multiple = true
  input.addEventListener('change', () => attempt(openPlanFiles([...(input.files ?? [])])))
  input.click()
}
