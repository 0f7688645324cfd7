import path from 'node:path'
import { expect, test } from 'vitest'
import { whyform } from '../../support/cli'
import { commitAll, git, newRepository } from '../../support/repository'
import { apply, planJson, scratchFolder, terraform, writeFiles } from '../../support/terraform'

const main = (length = 2, zone = 'a') => `
variable "team" { default = "web" }
variable "size" {}
resource "random_pet" "name" { length = ${length} }
resource "terraform_data" "zone" { triggers_replace = "${zone}" }
resource "terraform_data" "team" { input = var.team }
resource "terraform_data" "size" { input = var.size }
resource "terraform_data" "port" { input = yamldecode(file("ports.yaml")).web }
`
const FILES = { 'main.tf': main(), 'ports.yaml': 'web: 80\n', 'terraform.tfvars': 'size = 1\n' }
const SLOW = { timeout: 120_000 }

async function applied(files: Record<string, string> = FILES) {
  const dir = scratchFolder(files)
  await newRepository(dir)
  writeFiles(dir, { '.gitignore': '.terraform*\nterraform.tfstate*\nterraform.tfvars\n' })
  await apply(dir)
  await commitAll(dir, 'Start')
  return dir
}

const saved = async (dir: string, ...flags: string[]) =>
  path.join(scratchFolder({ 'plan.json': await planJson(dir, ...flags) }), 'plan.json')

async function predicted(dir: string, plan: string, ...flags: string[]) {
  const { stdout, stderr } = await whyform(['predict', '-C', dir, '--plan', plan, '--json', ...flags])
  expect(stderr).toBe('')
  const { changes, prediction } = JSON.parse(stdout)
  return [
    ...changes.map(({ address, action, in_last_plan }) => `${in_last_plan ? 'held ' : ''}${action} ${address}`),
    ...prediction.no_longer_expected.map(({ address }) => `spared ${address}`),
  ]
    .map(String)
    .toSorted()
}

test('finds the planned files some commits back, and keeps the variables that the plan was given', SLOW, async () => {
  const dir = await applied()
  const plan = await saved(dir, '-var=team=ops')
  expect(await predicted(dir, plan)).toEqual(['held update terraform_data.team'])
  for (const zone of ['b', 'c']) {
    writeFiles(dir, { 'main.tf': main(2, zone) })
    await commitAll(dir, `Move to ${zone}`)
  }
  writeFiles(dir, { 'terraform.tfvars': 'size = 2\n' })
  expect(await predicted(dir, plan, '-var=team=web')).toEqual([
    'replace terraform_data.zone',
    'spared terraform_data.team',
    'update terraform_data.size',
  ])
  const gate = (name: string) => whyform(['predict', '-C', dir, '--plan', plan, '--fail-on', name])
  expect(await gate('replace')).toMatchObject({ exitCode: 2, stdout: expect.stringMatching(/^Prediction, not a plan/) })
  expect(await gate('delete')).toMatchObject({ exitCode: 0 })
})

test('a plan of edits that were never committed no longer holds once they are reverted or changed', SLOW, async () => {
  const dir = await applied()
  writeFiles(dir, { 'main.tf': main(3) })
  const plan = await saved(dir)
  await git(dir, 'checkout', 'main.tf')
  expect(await predicted(dir, plan)).toEqual(['spared random_pet.name'])
  writeFiles(dir, { 'main.tf': main(4) })
  expect(await predicted(dir, plan)).toEqual(['replace random_pet.name'])
})

test('with no Git, a binary plan gives its own source, and an edited data file is still noticed', SLOW, async () => {
  const dir = scratchFolder(FILES)
  await apply(dir)
  const [binary, json] = [path.join(scratchFolder(), 'tfplan'), await saved(dir)]
  await terraform(dir, 'plan', '-input=false', `-out=${binary}`)
  writeFiles(dir, { 'main.tf': main(3), 'ports.yaml': 'web: 81\n' })
  for (const plan of [binary, json]) expect(await predicted(dir, plan)).toEqual(['update random_pet.name', 'update terraform_data.port'])
  const { stdout } = await whyform(['predict', '-C', dir, '--plan', binary])
  expect(stdout).toContain('random_pet.name would be updated or replaced')

  writeFiles(dir, { 'main.tf': `${main()}output "x" { value = local.nam }\n` })
  const refused = await whyform(['predict', '-C', dir, '--plan', json])
  expect(refused).toMatchObject({ exitCode: 1, stdout: '', stderr: expect.stringContaining('local.nam is not declared  main.tf:9') })
})

test('a secret of the planned files stays hidden after an edit removes it', SLOW, async () => {
  const holding = (value: string) => `locals {\n  key = ${value}\n}\nresource "terraform_data" "a" { input = local.key }\n`
  const dir = await applied({ 'main.tf': holding('sensitive("hunter2-hunter2")') })
  const plan = await saved(dir)
  writeFiles(dir, { 'main.tf': holding('"open"') })
  for (const flags of [[], ['--json']]) {
    const { stdout } = await whyform(['predict', '-C', dir, '--plan', plan, ...flags])
    expect(stdout).toContain('terraform_data.a')
    expect(stdout).not.toContain('hunter2')
  }
})

test.each([
  [[], "required option '--plan <file>'"],
  [['--plan', 'x', '-target=a.b'], 'unknown option'],
])('refuses predict %j', async (flags, words) => {
  expect(await whyform(['predict', ...flags])).toMatchObject({ exitCode: 1, stderr: expect.stringContaining(words) })
})

test('YAML that an edit has broken is said to be, and gives nothing certain', SLOW, async () => {
  const dir = await applied()
  const plan = await saved(dir)
  writeFiles(dir, { 'ports.yaml': 'web: [80\n' })
  const { changes, warnings } = JSON.parse((await whyform(['predict', '-C', dir, '--plan', plan, '--json'])).stdout)
  expect(changes).toMatchObject([{ address: 'terraform_data.port', certain: false }])
  expect(warnings).toEqual([expect.stringContaining('a YAML file that cannot be read')])
})

test('sets altered changes apart from new ones, and warns of a false validation', SLOW, async () => {
  const source = (size: number, zone: string) =>
    `${main(2, zone)}variable "limit" {\ndefault = ${size}\nvalidation {\ncondition = var.limit < 5\nerror_message = "Too many."\n}\n}\n` +
    `resource "terraform_data" "limit" { input = var.limit }\n`
  const dir = await applied({ ...FILES, 'main.tf': source(1, 'a') })
  writeFiles(dir, { 'main.tf': source(1, 'b') })
  await commitAll(dir, 'Move')
  const plan = await saved(dir)
  writeFiles(dir, { 'main.tf': source(9, 'c') })
  const { stdout } = await whyform(['predict', '-C', dir, '--plan', plan])
  expect(stdout).toContain('Certain: 1 update\n  terraform_data.limit would be updated\n')
  expect(stdout).toContain('In the earlier plan, and altered: 1 replacement\n  terraform_data.zone would be replaced\n')
  expect(stdout).toContain('The plan may fail: a condition of var.limit would be false.')
  const { changes } = JSON.parse((await whyform(['predict', '-C', dir, '--plan', plan, '--json'])).stdout)
  expect(changes.map((change) => [change.address, change.alters_last_plan])).toEqual([
    ['terraform_data.limit', false],
    ['terraform_data.zone', true],
  ])
})

test('warns of an edit that fails only in outputs', SLOW, async () => {
  const source = (key: string, isSecret: boolean) =>
    `variable "v" {\ndefault = "canary"\nsensitive = ${isSecret}\n}\nlocals { sizes = { ${key} = 1 } }\n` +
    'output "size" { value = local.sizes.a }\noutput "v" { value = var.v }\n'
  const dir = await applied({ 'main.tf': source('a', false) })
  const plan = await saved(dir)
  writeFiles(dir, { 'main.tf': source('b', true) })
  const { stdout } = await whyform(['predict', '-C', dir, '--plan', plan])
  expect(stdout).toContain('an edit breaks an expression')
  expect(stdout).toContain('output.v would hold a sensitive value')
  expect(stdout).not.toContain('canary')
})

test('a variables file that is asked for, or that outranks the environment, replaces the planned value', SLOW, async () => {
  const dir = await applied()
  const plan = await saved(dir, '-var=team=ops')
  writeFiles(dir, { 'other.tfvars': 'team = "web"\n' })
  expect(await predicted(dir, plan, '-var-file=other.tfvars')).toEqual(['spared terraform_data.team'])

  const steady = await saved(dir)
  writeFiles(dir, { 'team.auto.tfvars': 'team = "data"\n' })
  const { stdout } = await whyform(['predict', '-C', dir, '--plan', steady, '--json'], { env: { TF_VAR_team: 'web' } })
  expect(JSON.parse(stdout).changes).toMatchObject([{ address: 'terraform_data.team', action: 'update' }])
})
