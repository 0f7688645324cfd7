import { interpret } from '../../src/core/api/interpret'
import { RootModel } from '../../src/core/model/root-model'
import { stepsOf } from '../../src/core/results/plan-result'
import { diskSource } from '../../src/main/files/disk'
import { memorySource } from './model'
import { apply, scratchFolder, terraform, writeFiles } from './terraform'

export const resource = (name: string, ...lines: string[]) => `resource "terraform_data" "${name}" {\n${lines.join('\n')}\n}\n`

export const lookup = (name: string, ...lines: string[]) =>
  `data "terraform_remote_state" "${name}" {\nbackend = "local"\nconfig = { path = "\${path.root}/zones.json" }\n${lines.join('\n')}\n}\n`

export const zones = (zone: string) =>
  JSON.stringify({
    version: 4,
    terraform_version: '1.0.0',
    serial: 1,
    lineage: 'z',
    outputs: { zone: { value: zone, type: 'string' } },
    resources: [],
  })

/** Files in which `«old|new»` marks each edit. */
export function versionsOf(marked: string | Record<string, string>) {
  const files = Object.entries({ 'zones.json': zones('north'), ...(typeof marked === 'string' ? { 'main.tf': marked } : marked) })
  const version = (side: string) => Object.fromEntries(files.map(([name, text]) => [name, text.replace(/«([^|]*)\|([^»]*)»/g, side)]))
  return { before: version('$1'), after: version('$2') }
}

const appliedIn = new Map<string, Record<string, string>>()

/** A history of one earlier run, whose files were these. */
export function historyWith(...versions: Record<string, string>[]) {
  const runs = versions.map((files, index) => ({ label: `run ${index}`, source: memorySource(files), records: () => true }))
  return { runs: () => runs, commits: () => [], shortfall: () => undefined }
}

/** A folder in which real Terraform has applied the old version, and the new one is in place. */
export async function editedFolder(marked: string | Record<string, string>) {
  const { before, after } = versionsOf(marked)
  const dir = scratchFolder(before)
  await apply(dir)
  appliedIn.set(dir, before)
  writeFiles(dir, after)
  return dir
}

export function digestOf(result) {
  const describe = (change) => {
    const steps = stepsOf(result, change)
    return {
      ...change,
      causes: change.chains.map(({ cause }) => result.causes[cause].title),
      lines: steps.flatMap(({ snippets }) => snippets),
      text: steps.map(({ summary, note = '' }) => `${summary} ${note}`).join('\n'),
    }
  }
  const changes = Object.fromEntries(
    [...result.changes, ...result.outputs].map((change) => [change.address.replace('terraform_data.', ''), describe(change)]),
  )
  return { result, changes }
}

/** Plans with real Terraform and explains, by the applied source unless `blind`. Changes are keyed by address, without `terraform_data.`. */
export async function explain(dir: string, args: string[] = [], { blind = false, ...options } = {}) {
  await terraform(dir, 'plan', '-out=tfplan', ...args)
  const json = await terraform(dir, 'show', '-json', 'tfplan')
  const applied = blind ? undefined : appliedIn.get(dir)
  const model = new RootModel(diskSource(dir), { root: '.', flavour: 'terraform', ...options })
  return { json, ...digestOf(interpret(model, { json }, applied && historyWith(applied))) }
}
