import { ask } from '../backend'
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

export async function openPlanFile(file: File): Promise<void> {
  await ask('openPlanFile', { name: file.name, base64: await base64Of(file) })
  useShell.setState({ failure: null })
  inspect(null)
  showSidebar('causes')
}

export function choosePlanFile(): void {
  const input = document.createElement('input')
  input.type = 'file'
  input.addEventListener('change', () => input.files?.[0] && attempt(openPlanFile(input.files[0])))
  input.click()
}
