import path from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { findProgram } from '../../../scripts/setup/programs.js'
import { ensureProviders, isolateTerraform } from '../../../scripts/setup/tools.js'
import { apply, scratchFolder, terraform } from '../../support/terraform'

function exportInShell(variables: Record<string, string>) {
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value)
  onTestFinished(() => void vi.unstubAllEnvs())
}

test('a developer’s own Terraform settings do not reach the tests', async () => {
  exportInShell({ TF_WORKSPACE: 'prod', TF_VAR_name: 'theirs', TF_CLI_ARGS_apply: '-destroy' })
  isolateTerraform()
  const dir = scratchFolder({
    'main.tf': 'variable "name" { default = "ours" }\noutput "seen" { value = "${terraform.workspace} ${var.name}" }\n',
  })
  await apply(dir)
  expect(await terraform(dir, 'output', '-raw', 'seen')).toBe('default ours')
})

test.skipIf(!findProgram('micromamba'))('providers come from the mirror when the shell names another CLI configuration', async () => {
  const tools = scratchFolder({ 'own.tfrc': 'provider_installation {\n  filesystem_mirror { path = "." }\n}\n' })
  exportInShell({ TF_CLI_CONFIG_FILE: path.join(tools, 'own.tfrc') })
  await ensureProviders(tools)
  const dir = scratchFolder({ 'main.tf': 'resource "random_pet" "name" {}\n' })
  expect(await terraform(dir, 'init')).toContain('Installed hashicorp/random')
})
