import { cpSync, readdirSync, readFileSync, truncateSync } from 'node:fs'
import path from 'node:path'
import { execa, type Options } from 'execa'
import { expect, test, vi } from 'vitest'
import { apply, isRunning, planJson, scratchFolder, terraform, wrappedTerraform, writeFiles } from '../../support/terraform'

const WHYFORM = path.resolve('bin/whyform.js')
const TAG = path.resolve('resources/examples/tag')
const RECORDING = readFileSync(`${TAG}/plan.json`, 'utf8')

const why = (args: string[], options: Options = {}) => execa(process.execPath, [WHYFORM, 'why', ...args], { reject: false, ...options })
const documentOf = async (args: string[], options?: Options) => JSON.parse(String((await why([...args, '--json'], options)).stdout))
const example = (id: string) => ['-C', `resources/examples/${id}/config`, '--plan', `resources/examples/${id}/plan.json`]
const actionsOf = ({ changes }: { changes: { address: string; action: string }[] }) => changes.map((c) => `${c.action} ${c.address}`).sort()

test('explains the tag example from its plan, with no Terraform and no colour in a pipe', async () => {
  const { stdout, stderr, exitCode } = await why(example('tag'), { env: { PATH: '', WHYFORM_TERRAFORM: '' } })
  expect([exitCode, stderr]).toEqual([0, ''])
  expect(stdout).toMatch(/^1 edit since the applied version causes 3 replacements, 2 updates and 1 deferred read\n/)
  expect(stdout).toMatch(/terraform\.tfvars:1 .*depends_on = \[terraform_data\.network\].*subnet\[0\.\.1\] are replaced/s)
  expect(stdout).not.toContain('\u001b')
})

test('JSON tells direct changes from knock-on ones, and holds whole steps', async () => {
  const { summary, changes, causes } = await documentOf(example('perpetual-reads'))
  expect(summary).toMatchObject({ direct: { update: 2, read: 0 }, knock_on: { update: 9, read: 6 }, uncertain: 0 })
  const role = changes.find(({ address }: { address: string }) => address === 'module.functions["mailer"].terraform_data.role')
  expect(role).toMatchObject({ action: 'update', knock_on: true, roots: ['terraform_data.artifacts'] })
  expect(role.steps[0].snippets.join()).toContain('timestamp()')
  expect(causes[role.causes[0] - 1]).toMatchObject({ kind: 'every-run', changes: expect.arrayContaining([role.address]) })
})

test('the table has one row a change, with what forces it and its cause', async () => {
  const rows = String((await why([...example('tag'), '--format', 'table'])).stdout).split('\n')
  expect(rows).toHaveLength(7)
  expect(rows.find((row) => row.includes('subnet[0]'))).toMatch(/^replace .* triggers_replace.*\(terraform\.tfvars:1(, \w+)?\)$/)
})

test.each([
  ['module.functions["mailer"].terraform_data.role', 1],
  ['module.functions.terraform_data.role', 3],
  ['module.functions["mailer"]', 5],
  ['module.functions', 15],
])('%s selects %i changes', async (address, count) => {
  expect((await documentOf([address, ...example('perpetual-reads')])).changes).toHaveLength(count)
})

test('an address that does not change is an answer, and a mistyped one is not', async () => {
  const ask = (address: string) => why([address, ...example('unrelated-data-source')])
  const unchanged = 'module.cluster.terraform_data.node_grant'
  expect(await ask(unchanged)).toMatchObject({ exitCode: 0, stdout: `${unchanged} has no planned change.` })
  expect(await ask('terraform_data.dns_recrod')).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining('Did you mean module.storefront.terraform_data.dns_record?'),
  })
})

test('reads a plan from standard input, and as PowerShell saves it', async () => {
  const cwd = scratchFolder({ 'plan.json': Buffer.from(`\ufeff${RECORDING.replaceAll('\n', '\r\n')}`, 'utf16le') })
  const expected = await documentOf(example('tag'))
  expect(await documentOf(['-C', `${TAG}/config`, '--plan', 'plan.json'], { cwd })).toEqual(expected)
  expect(await documentOf(['-C', `${TAG}/config`, '--plan', '-'], { input: RECORDING })).toEqual(expected)
})

test('names what is wrong with each kind of bad plan file', async () => {
  const cwd = scratchFolder({ 'main.tf': 'resource "terraform_data" "a" {}\n', empty: '', huge: '', cut: RECORDING.slice(0, 4000) })
  await apply(cwd)
  writeFiles(cwd, {
    stream: await terraform(cwd, 'plan', '-json', '-out=binary'),
    'shown-state': await terraform(cwd, 'show', '-json'),
    future: JSON.stringify({ ...JSON.parse(RECORDING), format_version: '2.0' }),
  })
  truncateSync(path.join(cwd, 'huge'), 2 ** 30)
  writeFiles(cwd, { 'cut.zip': readFileSync(path.join(cwd, 'binary')).subarray(0, 200), bookmark: '{"remote_plan_format":1}' })
  const messages = {
    cut: 'truncated',
    'terraform.tfstate': 'a state file',
    'shown-state': 'a state file',
    stream: 'message stream',
    future: 'format version 2.0',
    'cut.zip': 'zip file is damaged',
    bookmark: 'HCP Terraform',
    empty: 'empty',
    huge: 'limit of 500 MB',
    absent: 'no plan file',
    '.': 'a folder',
  }
  for (const [file, message] of Object.entries(messages)) {
    expect(await why(['--plan', file], { cwd })).toMatchObject({ exitCode: 1, stdout: '', stderr: expect.stringContaining(message) })
  }
})

const NAMED = 'variable "name" {}\nresource "terraform_data" "a" {\n  for_each = toset([var.name])\n}\n'

test('passes variables on in the order given', async () => {
  const cwd = scratchFolder({ 'main.tf': NAMED, 'x.tfvars': 'name = "file"\n' })
  const created = async (...flags: string[]) => actionsOf(await documentOf(flags, { cwd, env: { TF_VAR_name: 'env' } }))
  expect(await created()).toEqual(['create terraform_data.a["env"]'])
  expect(await created('-var', 'name=flag', '-var-file=x.tfvars')).toEqual(['create terraform_data.a["file"]'])
  expect(await created('--var-file', 'x.tfvars', '-var=name=a=b')).toEqual(['create terraform_data.a["a=b"]'])
})

test.each(['terraform', 'tofu'])('passes -target, -replace and -refresh on to %s, and labels the plan', async (binary) => {
  const cwd = scratchFolder()
  cpSync('resources/examples/unrelated-data-source/config', cwd, { recursive: true })
  await execa(binary, ['init'], { cwd })
  const document = await documentOf(['-target=terraform_data.registry', '-replace', 'terraform_data.registry', '-refresh=false'], {
    cwd,
    env: { WHYFORM_TERRAFORM: binary },
  })
  expect(actionsOf(document)).toEqual(['replace terraform_data.registry'])
  expect(document).toMatchObject({ status: 'partial', warnings: [expect.stringContaining('target')] })
})

test('an errored plan is explained as far as it goes and exits with 2, run or read', async () => {
  const failing = 'lifecycle {\n precondition {\n condition = terraform_data.a.input == 2\n error_message = "Not two."\n}\n}'
  const cwd = scratchFolder({
    'main.tf': `resource "terraform_data" "a" {\n input = 1\n}\nresource "terraform_data" "b" {\n${failing}\n}\n`,
  })
  writeFiles(cwd, { 'plan.json': await planJson(cwd) })
  for (const flags of [[], ['--plan', 'plan.json']]) {
    const { exitCode, stdout } = await why([...flags, '--json'], { cwd })
    const document = JSON.parse(String(stdout))
    expect([exitCode, document.status, actionsOf(document)]).toEqual([2, 'partial', ['create terraform_data.a']])
  }
})

test('warns first when the source of a plan has a syntax error', async () => {
  const cwd = scratchFolder()
  cpSync(`${TAG}/config`, cwd, { recursive: true })
  writeFiles(cwd, { 'main.tf': readFileSync(`${cwd}/main.tf`, 'utf8').replace('input =', 'input\u00a0=') })
  const { exitCode, stdout } = await why(['--plan', `${TAG}/plan.json`], { cwd })
  expect(exitCode).toBe(2)
  expect(stdout).toMatch(/^Warning: Part of the source cannot be read/)
})

test('with no plan there is no answer', async () => {
  const cwd = scratchFolder({ 'main.tf': 'module "m" {\n source = "./m"\n}\n', 'm/main.tf': '' })
  expect(await why(['--json'], { cwd })).toMatchObject({ exitCode: 1, stdout: '', stderr: expect.stringContaining('Run init') })
  const env = { PATH: '', WHYFORM_TERRAFORM: '' }
  expect(await why([], { cwd, env })).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('--plan FILE') })
})

test('Ctrl-C ends Terraform and removes its plan directory', async () => {
  const wrapper = await wrappedTerraform()
  wrapper.hang('plan')
  const TMPDIR = scratchFolder()
  const running = why([], { cwd: scratchFolder({ 'main.tf': NAMED }), env: { WHYFORM_TERRAFORM: wrapper.path, TMPDIR } })
  const planDirectories = () => readdirSync(TMPDIR).filter((name) => name.startsWith('whyform'))
  await vi.waitFor(() => expect(wrapper.hangingPids()).toHaveLength(2), { timeout: 60_000 })
  expect(planDirectories()).toHaveLength(1)
  running.kill('SIGINT')
  expect((await running).signal).toBe('SIGINT')
  await vi.waitFor(() => expect(wrapper.hangingPids().filter(isRunning)).toEqual([]), { timeout: 60_000 })
  expect(planDirectories()).toEqual([])
})
