import { readFileSync } from 'node:fs'
import path from 'node:path'
import { execa } from 'execa'
import { expect, test } from 'vitest'
import { apply, planJson, scratchFolder } from '../../support/terraform'

const SOURCE = `locals {
  zone = "north"
}

resource "terraform_data" "server" {
  triggers_replace = ["👩‍👩‍👧", local.zone]
}
`.replaceAll('\n', '\r\n')

test('Neovim, set up as the manual says, hovers, completes, marks, renames without harm and explains', async () => {
  const folder = scratchFolder({ 'main.tf': SOURCE })
  await apply(folder)
  const home = scratchFolder({ 'init.lua': /```lua\r?\n([^]*?)```/.exec(readFileSync('docs/editors.md', 'utf8'))![1]! })
  const env = {
    ...Object.fromEntries(['CONFIG', 'DATA', 'STATE', 'CACHE'].map((kind) => [`XDG_${kind}_HOME`, home])),
    WHYFORM_HOME: home,
    TEST_NODE: process.execPath,
    TEST_WHYFORM: path.resolve('bin/whyform.js'),
  }
  const script = path.join(import.meta.dirname, '../../support/neovim.lua')
  const flags = ['--headless', '-n', '-u', path.join(home, 'init.lua'), '-S', script]
  const { stdout } = await execa('nvim', flags, { cwd: folder, env, stdin: 'ignore', timeout: 120_000 })

  expect(JSON.parse(stdout)).toEqual({
    hover: expect.stringMatching(/"north"[^]*local\.zone/),
    diagnostic: { source: 'whyform', marked: 'local.loop' },
    why: expect.stringMatching(/main\.tf:2 +zone = "south"[^]*terraform_data\.machine would be replaced/),
  })
  const saved = readFileSync(path.join(folder, 'main.tf'), 'utf8')
  expect(saved).toContain('output "id" { value = ["🚀", terraform_data.machine.id] }\r\n')
  expect(saved).not.toMatch(/[^\r]\n/)
  expect(JSON.parse(await planJson(folder)).resource_changes).toMatchObject([
    { address: 'terraform_data.machine', previous_address: 'terraform_data.server', change: { actions: ['no-op'] } },
  ])
})
