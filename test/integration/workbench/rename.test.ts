import { existsSync, readFileSync } from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { apply, scratchFolder, terraform, writeFiles } from '../../support/terraform'
import { startWorkbench } from '../../support/workbench'

const FILES = {
  'app/main.tf': `variable "zones" {}

module "site" {
  source   = "../site"
  for_each = toset(var.zones)
  zone     = each.key
}

output "names" {
  value = [for site in module.site : site.name]
}
`,
  'app/prod.tfvars': '\uFEFFzones = ["a", "b"]\r\n',
  'site/main.tf': 'variable "zone" {}\n\noutput "name" {\n  value = terraform_data.host.output\n}\n',
  'site/host.tf.json': '{"resource": {"terraform_data": {"host": {"input": "${var.zone}"}}}}',
  'reader/main.tf': `data "terraform_remote_state" "app" {
  backend = "local"
  config  = { path = "../app/terraform.tfstate" }
}

module "site" {
  source = "../site"
  zone   = data.terraform_remote_state.app.outputs.names[0]
}
`,
}

async function opened(folder: string) {
  const bench = startWorkbench()
  const read = (file: string) => readFileSync(path.join(folder, file), 'utf8')
  await bench.ask('openFolder', { path: folder })
  function rename(filename: string, word: string, name: string) {
    const lines = read(filename).split(word)[0].split('\n')
    return bench.ask('rename', { at: { filename, line: lines.length, column: lines.at(-1)!.length + 1 }, name })
  }
  return { bench, read, rename }
}

test('renames are proven, applied and end in a real plan with no changes', async () => {
  const folder = scratchFolder(FILES)
  const app = path.join(folder, 'app')
  await terraform(app, 'init')
  await terraform(app, 'apply', '-auto-approve', '-var-file=prod.tfvars')
  const { bench, read, rename } = await opened(folder)
  await bench.ask('updateSettings', { varFiles: ['app/prod.tfvars'], planOnSave: false })
  await bench.ask('setTrust', { trusted: true })
  async function proveAndApply(filename: string, word: string, name: string) {
    const refactoring = await rename(filename, word, name)
    const proof = await bench.ask('proveRefactoring', refactoring)
    await bench.ask('applyRefactoring', refactoring)
    return proof
  }

  const moves = { verdict: 'same', outcome: 'no changes; 2 objects move in the state' }
  expect(await proveAndApply('site/main.tf', 'host', 'server')).toMatchObject({ ...moves, needsInit: false })
  expect(await proveAndApply('app/main.tf', 'zones', 'regions')).toMatchObject({ verdict: 'same', outcome: 'no changes' })
  expect(read('app/prod.tfvars')).toBe('\uFEFFregions = ["a", "b"]\r\n')
  const manifest = read('app/.terraform/modules/modules.json')
  expect(await proveAndApply('app/main.tf', 'site', 'edge')).toMatchObject({ ...moves, needsInit: true })
  expect(read('app/.terraform/modules/modules.json')).toBe(manifest)
  expect((await bench.state()).appliedFix).toEqual({ kind: 'refactoring', summary: 'Rename module.site to module.edge' })

  await terraform(app, 'init')
  expect(await terraform(app, 'plan', '-no-color', '-var-file=prod.tfvars')).toContain('0 to add, 0 to change, 0 to destroy')
})

test('a trial covers unsaved text, and tells what was already planned from what the edits add', async () => {
  const main = 'resource "terraform_data" "a" {}\n'
  const folder = scratchFolder({ 'main.tf': main })
  await apply(folder)
  const { bench, rename } = await opened(folder)
  await bench.ask('updateSettings', { planOnSave: false })
  await bench.ask('setTrust', { trusted: true })
  await bench.ask('setDraft', { path: 'main.tf', text: `${main}resource "terraform_data" "b" {\n  input = terraform_data.a.id\n}\n` })
  const { edits } = await rename('main.tf', 'a" {', 'c')
  expect((await bench.ask('proveRefactoring', { edits })).outcome).toMatch(/^no changes beyond the 1 creation already planned/)

  const after = edits[0].after.replace(/moved \{[^}]*\}/, '')
  expect(await bench.ask('proveRefactoring', { edits: [{ ...edits[0], after }] })).toMatchObject({
    verdict: 'differs',
    details: expect.arrayContaining(['New in the plan: − terraform_data.a', 'Planned with other values: + terraform_data.b']),
  })
})

test('without trust, a rename reaches the other roots, is marked unproven, and can be undone', async () => {
  const folder = scratchFolder(FILES)
  const { bench, read, rename } = await opened(folder)
  expect((await rename('app/main.tf', 'names', 'hosts')).caveats[0]).toContain('read it from the state, at reader/main.tf:8')
  expect((await rename('site/main.tf', 'zone', 'area')).edits.map((edit) => edit.path)).toContain('reader/main.tf')

  const refactoring = await rename('site/main.tf', 'host', 'server')
  await expect(bench.ask('proveRefactoring', refactoring)).rejects.toThrow('untrusted')
  await bench.ask('applyRefactoring', refactoring)
  expect((await bench.state()).appliedFix?.summary).toContain('(unproven)')
  expect(read('site/moved.tf')).toContain('terraform_data.server')
  await bench.ask('undoFix')
  expect(existsSync(path.join(folder, 'site/moved.tf'))).toBe(false)
  expect(read('site/host.tf.json')).toBe(FILES['site/host.tf.json'])

  writeFiles(folder, { 'site/main.tf': `${FILES['site/main.tf']}# later\n` })
  await expect(bench.ask('applyRefactoring', refactoring)).rejects.toThrow('changed since the preview')
  expect(existsSync(path.join(folder, 'site/moved.tf'))).toBe(false)
})

test('a caller outside the opened folder is named, and left as it is', async () => {
  const repository = scratchFolder({ ...FILES, '.git/HEAD': '' })
  const { rename } = await opened(path.join(repository, 'app'))
  const { edits, caveats } = await rename('../site/main.tf', 'zone', 'area')
  expect(edits.map((edit) => edit.path).toSorted()).toEqual(['../site/host.tf.json', '../site/main.tf', 'main.tf'])
  expect(caveats).toEqual([expect.stringContaining('outside the opened folder, at ../reader/main.tf:8')])
})
