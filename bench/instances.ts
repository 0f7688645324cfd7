import { writeFileSync } from 'node:fs'
import path from 'node:path'
import { terraform } from './measure.ts'
import { writeFiles } from './workspace.ts'

const FIRST_KEY = 'key000000'
const keysOf = (count: number): string[] => Array.from({ length: count }, (_, index) => `key${String(index).padStart(6, '0')}`)

/** The files before or after the edit, with four instances a key. Each key's own literal is edited, and one shared literal too. */
const fleet = (keys: string[], edited: boolean): Record<string, string> => ({
  'main.tf': `locals {
  release = "${edited ? 'new' : 'old'}"
  hosts = {
${keys.map((key) => `    ${key} = { size = "${key}-${edited ? 'large' : 'small'}" }\n`).join('')}  }
}
resource "terraform_data" "disk" {
  for_each         = local.hosts
  triggers_replace = each.value.size
}
resource "terraform_data" "host" {
  for_each         = terraform_data.disk
  triggers_replace = each.value.id
}
module "service" {
  source   = "./service"
  for_each = { for name, host in local.hosts : name => host.size }
  host     = terraform_data.host[each.key].id
  release  = local.release
}
`,
  'service/main.tf': `variable "host" {}
variable "release" {}
resource "terraform_data" "unit" {
  input = { host = var.host, release = var.release }
}
resource "terraform_data" "probe" {
  triggers_replace = terraform_data.unit.output
}
`,
})

/** Repeats, for each key, every instance or module in a plan that belongs to the first key. Each copy gets ids of its own. */
function repeated(value: unknown, keys: string[]): unknown {
  if (typeof value !== 'object' || value === null) return value
  if (!Array.isArray(value)) return Object.fromEntries(Object.entries(value).map(([name, each]) => [name, repeated(each, keys)]))
  return value.flatMap((entry: { address?: string } | null) => {
    if (!entry?.address?.includes(FIRST_KEY)) return [repeated(entry, keys)]
    const text = JSON.stringify(entry)
    return keys.map((key): unknown => JSON.parse(text.replaceAll(FIRST_KEY, key).replace(/"[\da-f]{8}(-[\da-f-]{27})"/g, `"${key}$1"`)))
  })
}

/** Terraform takes many minutes over so many instances, so it plans one key, and the plan is repeated for the rest. */
export async function writePlannedFleet(keyCount: number, dir: string): Promise<void> {
  writeFiles(Object.entries(fleet([FIRST_KEY], false)), dir)
  await terraform(dir, 'init')
  await terraform(dir, 'apply', '-auto-approve')
  writeFiles(Object.entries(fleet([FIRST_KEY], true)), dir)
  await terraform(dir, 'plan', '-out=tfplan')
  const keys = keysOf(keyCount)
  const plan = repeated(JSON.parse(await terraform(dir, 'show', '-json', 'tfplan')), keys)
  writeFileSync(path.join(dir, 'plan.json'), JSON.stringify(plan))
  writeFiles(Object.entries(fleet(keys, true)), dir)
}
