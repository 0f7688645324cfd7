import { planSizeProblem } from '../../shared/plan-size'
import { ask, ProblemError } from '../backend'
import { useOpenedRoot } from '../state/opened'
import { attempt, dismissFailure, useShell } from '../state/shell'
import { settleAllEdits } from './folders'

const PART_BYTES = 4 * 2 ** 20

function base64Of(file: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader()
    reader.addEventListener('load', () => resolve(typeof reader.result === 'string' ? (reader.result.split(',')[1] ?? '') : ''))
    reader.addEventListener('error', () => reject(reader.error))
    reader.readAsDataURL(file)
  })
}

/** Sends all but the last part of a file, which travels with the request that opens it. */
async function send(file: File): Promise<{ upload: string | undefined; base64: string }> {
  const id = crypto.randomUUID()
  let offset = 0
  for (; offset + PART_BYTES < file.size; offset += PART_BYTES)
    await ask('uploadPart', { id, offset, base64: await base64Of(file.slice(offset, offset + PART_BYTES)) })
  return { upload: offset === 0 ? undefined : id, base64: await base64Of(file.slice(offset)) }
}

/** A binary plan may come with its JSON, for when Terraform cannot convert it here. */
export async function openPlanFiles(files: File[]): Promise<void> {
  const [file, json] = files.toSorted((a, b) => Number(a.name.endsWith('.json')) - Number(b.name.endsWith('.json')))
  const problem = planSizeProblem(Math.max(file?.size ?? 0, json?.size ?? 0))
  if (problem) throw new ProblemError(problem)
  if (!file || !(file.name.endsWith('.json') || (await settleAllEdits()))) return
  useShell.setState({ openingPlan: file.name })
  try {
    const [plan, itsJson] = await Promise.all([send(file), json && send(json)])
    await ask('openPlanFile', { name: file.name, ...plan, jsonBase64: itsJson?.base64, jsonUpload: itsJson?.upload })
  } finally {
    useShell.setState({ openingPlan: null })
  }
  dismissFailure()
  // A binary plan may just have opened a root of its own.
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
