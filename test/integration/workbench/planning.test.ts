import { chmodSync, existsSync, readdirSync, readFileSync } from 'node:fs'
import path from 'node:path'
import { expect, it } from 'vitest'
import { apply, scratchFolder, skipOnWindows, terraform, wrappedTerraform, writeFiles } from '../../support/terraform'
import { resources, startWorkbench } from '../../support/workbench'

it('plans the example at once, and shows the cached plan after a restart', async () => {
  const wrapper = await wrappedTerraform()
  const env = { ...process.env, WHYFORM_TERRAFORM: wrapper.path }
  const first = startWorkbench({ env })
  await first.ask('openExample', { id: 'tag' })
  const { plan, verdict } = await first.until((state) => state.verdict)
  expect(plan).toMatchObject({ source: 'run', stale: false, counts: { replace: 3, update: 2, read: 1 } })
  expect(verdict?.agrees).toBe(true)
  await first.close()

  const second = startWorkbench({ env, home: first.home })
  await second.ask('openExample', { id: 'tag' })
  expect((await second.state()).plan).toMatchObject({ source: 'cache', stale: false, finishedAt: plan?.finishedAt })
  await second.until((state) => state.verdict?.agrees)
  expect([wrapper.calls('plan').length, wrapper.calls('graph').length]).toEqual([1, 1])
})

it('runs nothing until the folder is trusted, while the graph works', async () => {
  const wrapper = await wrappedTerraform()
  const bench = startWorkbench({ env: { ...process.env, WHYFORM_TERRAFORM: wrapper.path } })
  await bench.ask('openFolder', { path: scratchFolder({ 'main.tf': resources(1) }) })
  await bench.save('main.tf', resources(2))
  await bench.ask('updateSettings', { refresh: false })
  await expect(bench.ask('runPlan')).rejects.toThrow('untrusted')
  await expect(bench.ask('runInit')).rejects.toThrow('untrusted')
  await expect(bench.ask('proveFix', { id: 'any' })).rejects.toThrow('untrusted')
  expect(await bench.state()).toMatchObject({ problem: { remedy: 'trust' }, overview: { blockCount: 1 } })
  expect(wrapper.calls()).toEqual([])
  await bench.ask('setTrust', { trusted: true })
  await bench.planned(2)
})

it('takes neither trust nor the binary from files in the folder', async () => {
  skipOnWindows()
  const script = '#!/bin/sh\ntouch "$0.ran"\n'
  const folder = scratchFolder({
    'main.tf': resources(1),
    '.env': 'WHYFORM_TERRAFORM=./terraform\nWHYFORM_HOME=.\n',
    terraform: script,
    git: script,
  })
  for (const name of ['terraform', 'git']) chmodSync(path.join(folder, name), 0o755)
  const committed = startWorkbench({ home: folder, env: {} })
  await committed.openTrusted(folder)
  await committed.close()

  const bench = startWorkbench({ env: { ...process.env, PATH: ['.', folder, process.env.PATH].join(path.delimiter) } })
  await bench.ask('openFolder', { path: folder })
  await expect(bench.ask('runPlan')).rejects.toThrow('untrusted')
  expect(await bench.handle('updateSettings', { binary: './terraform' })).toMatchObject({ problem: { code: 'bad-request' } })
  const elsewhere = scratchFolder({ 'main.tf': resources(1) })
  await terraform(elsewhere, 'plan', '-out=tfplan')
  await bench.ask('openPlanFile', { name: 'tfplan', base64: readFileSync(path.join(elsewhere, 'tfplan'), 'base64') })
  await bench.openTrusted(folder)
  await bench.planned(1)
  expect(readdirSync(folder).filter((name) => name.endsWith('.ran'))).toEqual([])
})

it('takes no setting for an option', async () => {
  const bench = startWorkbench()
  await bench.openTrusted(
    scratchFolder({ 'main.tf': 'variable "n" {}\nresource "terraform_data" "a" { count = var.n }', '-help.tfvars': 'n = 2' }),
  )
  await bench.ask('updateSettings', { varFiles: ['-help.tfvars'] })
  await bench.planned(2)
})

it('follows typing without planning, and redraws only when dependencies change', async () => {
  const wrapper = await wrappedTerraform()
  const bench = startWorkbench({ env: { ...process.env, WHYFORM_TERRAFORM: wrapper.path } })
  await bench.openTrusted(scratchFolder({ 'main.tf': resources(1) }))
  await bench.until((state) => state.verdict)
  await bench.save('main.tf', resources(2))
  await bench.planned(2)

  const text = `${resources(2)}resource "terraform_data" "b" { input = terraform_data.a }`
  await bench.ask('setDraft', { path: 'main.tf', text })
  expect(await bench.ask('path', { from: 'terraform_data.b', to: 'terraform_data.a' })).toMatchObject({ depends: true })
  expect((await bench.state()).plan?.stale).toBe(true)
  await bench.save('main.tf', text)
  await bench.until((state) => state.verdict?.resourceCount === 2)
  expect([wrapper.calls('plan').length, wrapper.calls('graph').length]).toEqual([3, 2])
})

it('plans again after outside edits to a module beyond the folder, a template, tfvars and the state', async () => {
  const parent = scratchFolder({
    'root/main.tf': 'variable "n" {}\nmodule "m" {\n  source = "../m"\n  n = var.n + file("${path.module}/extra.txt")\n}',
    'root/terraform.tfvars': 'n = 1',
    'root/extra.txt': '0',
    'm/main.tf': 'variable "n" {}\nresource "terraform_data" "a" { count = var.n }',
  })
  const bench = startWorkbench()
  await bench.openTrusted(path.join(parent, 'root'))
  await bench.until((state) => state.problem?.remedy === 'init')
  await bench.ask('runInit')
  await bench.planned(1)
  writeFiles(parent, { 'm/more.tf': 'resource "terraform_data" "b" {}' })
  await bench.planned(2)
  writeFiles(parent, { 'root/extra.txt': '1' })
  await bench.planned(3)
  writeFiles(parent, { 'root/terraform.tfvars': 'n = 2' })
  await bench.planned(4)
  await apply(path.join(parent, 'root'))
  await bench.planned(0)
})

it('remembers the root and its settings', async () => {
  const folder = scratchFolder({
    'envs/dev/main.tf': resources(1),
    'envs/prod/main.tf': 'variable "n" {}\nresource "terraform_data" "a" { count = var.n }',
    'vars/prod.tfvars': 'n = 3',
  })
  await terraform(path.join(folder, 'envs/prod'), 'workspace', 'new', 'blue')
  const first = startWorkbench()
  await first.openTrusted(folder)
  await first.ask('selectRoot', { root: 'envs/prod' })
  await first.until((state) => state.problem?.title === 'No value is set for var.n')
  await first.ask('updateSettings', { varFiles: ['vars/prod.tfvars'], workspace: 'bleu' })
  await first.until((state) => state.problem?.code === 'unknown-workspace')
  expect(existsSync(path.join(folder, 'envs/prod/terraform.tfstate.d/bleu'))).toBe(false)
  await first.ask('updateSettings', { workspace: 'blue' })
  await first.planned(3)
  await first.ask('updateSettings', { planOnSave: false })
  await first.save('vars/prod.tfvars', 'n = 4')
  await first.close()

  const second = startWorkbench({ home: first.home })
  expect((await second.ask('state')).recent).toEqual([folder])
  await second.ask('openFolder', { path: folder })
  expect(await second.state()).toMatchObject({
    roots: ['envs/dev', 'envs/prod'],
    root: 'envs/prod',
    settings: { workspace: 'blue', planOnSave: false },
    plan: { stale: true, source: 'cache' },
  })
  await second.ask('runPlan')
  await second.planned(4)
})

it('keeps secrets out of the store, the output and the events', async () => {
  const text = 'variable "p" { sensitive = true }\nresource "terraform_data" "a" { input = var.p }\n'
  const bench = startWorkbench({ env: { ...process.env, TF_VAR_p: 'correct-horse' } })
  await bench.openTrusted(scratchFolder({ 'main.tf': text }))
  await bench.planned(1)
  await bench.save('main.tf', `${text}resource "terraform_data" "b" { input = tonumber(nonsensitive(var.p)) }`)
  await bench.until((state) => state.problem?.code === 'terraform-error')
  await bench.ask('setDraft', { path: 'main.tf', text: '# correct-horse' })
  const shown = JSON.stringify([await bench.ask('plan'), await bench.ask('output'), bench.events])
  expect(shown).toContain('Invalid function argument')
  expect(shown).not.toContain('correct-horse')
  await bench.close()
  const stored = readdirSync(bench.home).filter((name) => name.startsWith('whyform.db'))
  const bytes = stored.map((name) => readFileSync(path.join(bench.home, name), 'latin1')).join()
  expect(bytes).toContain('terraform_data.a')
  expect(bytes).not.toContain('correct-horse')
})

it('masks a secret that only the plan showed, after a restart too', async () => {
  const folder = scratchFolder({
    'main.tf': `resource "terraform_data" "a" { input = ["correct-horse", uuid()] }
      output "o" {
        value     = join("-", reverse(["horse", "correct"]))
        sensitive = true
      }`,
  })
  const first = startWorkbench()
  await first.ask('openFolder', { path: folder })
  expect(JSON.stringify(await first.ask('findings'))).toContain('correct-horse')
  await first.ask('setTrust', { trusted: true })
  await first.planned(1)
  await first.close()

  const second = startWorkbench({ home: first.home })
  await second.ask('openFolder', { path: folder })
  expect((await second.state()).plan?.source).toBe('cache')
  const report = await second.ask('exportReport', { format: 'json' })
  expect(report).toContain('changes-every-run')
  expect(report).not.toContain('correct-horse')
})

it.each([
  ['no-configuration', { 'README.md': '' }, process.env],
  ['terragrunt', { 'prod/terragrunt.hcl': '' }, process.env],
  ['no-terraform', { 'main.tf': resources(1) }, {}],
])('explains %s', async (code, files, env) => {
  const bench = startWorkbench({ env })
  await bench.openTrusted(scratchFolder(files))
  expect((await bench.state()).problem?.code).toBe(code)
})

it('makes a plan stale when a file changes that fileset or a computed path reads', async () => {
  const folder = scratchFolder({
    'main.tf': `variable "env" {\ndefault = "prod"\n}
      module "m" {\nsource = "./m"\nfor_each = toset(["a"])\nname = each.key\n}
      resource "terraform_data" "rule" {\nfor_each = fileset(path.module, "rules/**/*.txt")\ninput = file(each.key)\n}
      resource "terraform_data" "env" {\ninput = filemd5("\${var.env}.txt")\n}`,
    'm/main.tf': 'variable "name" {}\nresource "terraform_data" "r" {\ninput = file("${path.module}/${var.name}.txt")\n}',
    'm/a.txt': '1',
    'prod.txt': '1',
    'rules/web.txt': '1',
  })
  await terraform(folder, 'init')
  const bench = startWorkbench()
  await bench.ask('openFolder', { path: folder })
  await bench.ask('updateSettings', { planOnSave: false })
  await bench.ask('setTrust', { trusted: true })
  for (const name of ['rules/web.txt', 'rules/mail.txt', 'rules/new/dns.txt', 'prod.txt', 'm/a.txt']) {
    await bench.ask('runPlan')
    await bench.until(({ plan, activity }) => plan && !plan.stale && !activity)
    writeFiles(folder, { [name]: '2' })
    expect((await bench.until(({ plan }) => plan?.stale)).overview.files).toContain(name)
  }
})
