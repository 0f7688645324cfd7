import { readFileSync } from 'node:fs'
import path from 'node:path'
import { execa } from 'execa'
import { expect, test } from 'vitest'
import { apply, scratchFolder, terraform, writeFiles } from '../../support/terraform'

const WHYFORM = path.resolve('bin/whyform.js')
const CALL = 'module "m" {\n  source = "./m"\n}\n'
const child = (alias: string) =>
  `provider "terraform" {\n${alias && `alias = "${alias}"`}\n}\nresource "terraform_data" "k" {\n${alias && `provider = terraform.${alias}`}\n}\n`

const whyform = (cwd: string, ...args: string[]) => execa(process.execPath, [WHYFORM, ...args], { cwd, reject: false })
async function json(cwd: string, ...args: string[]) {
  const { stdout, exitCode } = await whyform(cwd, ...args, '--json')
  return { ...JSON.parse(stdout), exitCode }
}

test.each(['', 'partner'])('follows an empty provider block with alias %j from creation to the way out', async (alias) => {
  const dir = scratchFolder({ 'main.tf': CALL, 'm/main.tf': child(alias) })
  await terraform(dir, 'init')
  const { provider } = await json(dir, 'provider', 'module.m.terraform_data.k')
  expect((await json(dir, 'why')).changes).toMatchObject([{ provider }])
  for (const format of ['text', 'table']) expect((await whyform(dir, 'why', '--format', format)).stdout).toContain(provider)
  expect(await json(dir, 'check')).toMatchObject({ exitCode: 0, findings: [{ rule: 'empty-provider-block', subject: provider }] })

  await apply(dir)
  expect(JSON.parse(readFileSync(path.join(dir, 'terraform.tfstate'), 'utf8')).resources).toMatchObject([{ provider }])
  writeFiles(dir, { 'main.tf': '' })
  const failed = await json(dir, 'check')
  expect(failed).toMatchObject({ exitCode: 2, diagnostics: [] })
  expect(failed.findings).toMatchObject([{ rule: 'missing-provider', subject: 'module.m.terraform_data.k', provider }])
  expect((await whyform(dir, 'why')).stderr).toContain('module.m is no longer called')

  writeFiles(dir, { 'main.tf': CALL })
  await terraform(dir, ...(/destroy -target=[\w.]+/.exec(failed.findings[0].advice)?.[0].split(' ') ?? []), '-auto-approve')
  writeFiles(dir, { 'main.tf': '' })
  expect(await json(dir, 'check')).toMatchObject({ exitCode: 0, findings: [] })
})

test('an alias that no block declares is marked at the argument that names it', async () => {
  const dir = scratchFolder({ 'main.tf': 'resource "terraform_data" "k" {\n  provider = terraform.nope\n}\n' })
  expect((await json(dir, 'check')).findings).toMatchObject([{ rule: 'missing-provider', range: { start: { line: 2 } } }])
})

test('an error that both Whyform and Terraform see is told once, and the others keep their range', async () => {
  const dir = scratchFolder({ 'main.tf': 'output "a" {\n  value = var.nope\n}\noutput "b" {\n  value = nope()\n}\n' })
  expect(await json(dir, 'check')).toMatchObject({
    exitCode: 2,
    findings: [{ rule: 'undeclared-reference' }],
    diagnostics: [{ summary: 'Call to unknown function', range: { start: { line: 5 } } }],
  })
})

test('a plan that cannot start still gives the findings of the source, with advice', async () => {
  const dir = scratchFolder({ 'main.tf': CALL, 'm/main.tf': child('partner') })
  const findings = [{ rule: 'empty-provider-block' }]
  expect(await json(dir, 'check')).toMatchObject({ exitCode: 2, findings, problem: { advice: expect.stringContaining('Run init') } })
  expect(await json(dir, 'check', '--static')).toMatchObject({ exitCode: 0, status: 'static', findings })
})
