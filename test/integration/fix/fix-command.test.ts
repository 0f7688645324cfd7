import { readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs'
import path from 'node:path'
import { expect, test, vi } from 'vitest'
import { exampleFolder, whyform } from '../../support/cli'
import { editedFolder, lookup, resource, versionsOf } from '../../support/explain'
import { commitAll, git, newRepository } from '../../support/repository'
import { apply, scratchFolder, terraform, wrappedTerraform, writeFiles } from '../../support/terraform'
import { PATIENTLY, startWorkbench } from '../../support/workbench'

const fix = (dir, args: string[] = [], env = {}) => whyform(['fix', '--json', '-C', dir, ...args], { env })
const fixesOf = async (...args: Parameters<typeof fix>) => JSON.parse((await fix(...args)).stdout).fixes
const snapshot = (dir) =>
  readdirSync(dir, { recursive: true, encoding: 'utf8' }).map((name) => `${name} ${statSync(path.join(dir, name)).mtimeMs}`)
const read = (dir, name) => readFileSync(path.join(dir, name), 'utf8')

const root = (source, ...more) =>
  `${resource('network', 'input = «1|2»')}module "m" {\nsource = "${source}"\ndepends_on = [terraform_data.network]\n}\n${more.join('')}`
const CHILD = lookup('zones') + resource('subnet', 'triggers_replace = data.terraform_remote_state.zones.outputs.zone')

test('proves without touching the folder, and writes only when asked', async () => {
  const dir = await exampleFolder('tag')
  const untouched = snapshot(dir)
  expect(await fixesOf(dir)).toMatchObject([{ verdict: 'helps', applied: false, outcome: expect.stringMatching(/^3 replacements → 0/) }])
  expect(snapshot(dir)).toEqual(untouched)
  expect(await fixesOf(dir, ['--write'])).toMatchObject([{ applied: true }])
  expect(await terraform(dir, 'plan', '-no-color')).toContain('0 to destroy')
})

test('keeps a BOM and CRLF, and leaves a formatted file formatted', async () => {
  const dir = await editedFolder({ 'main.tf': root('./m'), 'm/main.tf': CHILD })
  await terraform(dir, 'fmt', '-recursive')
  writeFiles(dir, { 'm/main.tf': `\uFEFF${read(dir, 'm/main.tf').replaceAll('\n', '\r\n')}` })
  await fix(dir, ['--write'])
  expect(read(dir, 'main.tf')).toContain('  source   = "./m"\n  wait_for = [')
  expect(read(dir, 'm/main.tf')).toMatch(/^\uFEFF([^\n]*\r\n)+$/)
  expect(read(dir, 'm/main.tf')).toContain('var.wait_for')
})

test('writes neither a fix that does not help nor, unasked, one that changes behaviour', async () => {
  const child = resource('own', 'input = uuid()') + lookup('zones', 'depends_on = [terraform_data.own]')
  const dir = await editedFolder({ 'main.tf': root('./m'), 'm/main.tf': child })
  const untouched = snapshot(dir)
  expect(await fixesOf(dir, ['--write'])).toEqual(
    expect.arrayContaining([
      expect.objectContaining({ verdict: 'no-help' }),
      expect.objectContaining({ verdict: 'helps', changes_behaviour: true }),
    ]),
  )
  expect(snapshot(dir)).toEqual(untouched)
  await fix(dir, ['--write', '--rule', 'changes-every-run'])
  expect(read(dir, 'm/main.tf')).toContain('ignore_changes')
})

test('uses the state of a configured backend and a named workspace, and never edits through a linked module', async () => {
  const backend = 'terraform {\nbackend "local" {\nworkspace_dir = "../states"\n}\n}\nresource "random_id" "r" {\nbyte_length = 1\n}\n'
  const { before, after } = versionsOf({ 'main.tf': root('../m', backend) })
  const top = scratchFolder({ 'library/main.tf': CHILD })
  const dir = path.join(top, 'env')
  symlinkSync('library', path.join(top, 'm'), 'junction')
  writeFiles(dir, before)
  for (const args of [['init'], ['workspace', 'new', 'prod'], ['apply', '-auto-approve']]) await terraform(dir, ...args)
  writeFiles(dir, after)
  const untouched = snapshot(top)
  expect(await fixesOf(dir)).toMatchObject([{ verdict: 'helps', before: { create: 0, replace: 1 }, after: { create: 0, replace: 0 } }])
  expect(snapshot(top)).toEqual(untouched)
})

test('names a shared module from the top of the repository, so that git applies the diff', async () => {
  const { before, after } = versionsOf({ 'infra/env/main.tf': root('../m'), 'infra/m/main.tf': CHILD })
  const top = scratchFolder({ ...before, 'infra/env/zones.json': before['zones.json']! })
  const dir = path.join(top, 'infra/env')
  await newRepository(top)
  await commitAll(top, 'Start')
  await apply(dir)
  writeFiles(top, after)
  const [{ diff }] = await fixesOf(dir)
  expect(diff).toContain('--- a/infra/m/main.tf')
  writeFiles(top, { 'fix.patch': diff })
  await git(top, 'apply', 'fix.patch')
  expect(read(top, 'infra/m/main.tf')).toContain('depends_on')
})

test('refuses to write when a file changed in between', async () => {
  const [dir, wrapped] = [await exampleFolder('tag'), await wrappedTerraform()]
  wrapped.inject('state', `echo '# edited' >> '${dir}/terraform.tfvars'`)
  const { exitCode, stderr } = await fix(dir, ['--write'], { WHYFORM_TERRAFORM: wrapped.path })
  expect([exitCode, stderr]).toEqual([1, expect.stringMatching(/changed since the fix was proven/)])
  expect(read(dir, 'main.tf')).toContain('depends_on')
})

test('the workbench deletes the copy on cancel, and applies only what it has just proven', async () => {
  const [dir, wrapped, temporary] = [await exampleFolder('tag'), await wrappedTerraform(), scratchFolder()]
  const workbench = startWorkbench({ env: { ...process.env, WHYFORM_TERRAFORM: wrapped.path } })
  await workbench.openTrusted(dir)
  await workbench.until(({ verdict }) => verdict)
  const [{ id }] = await workbench.ask('fixes')
  await expect(workbench.ask('applyFix', { id })).rejects.toThrow(/unproven/)

  vi.stubEnv('TMPDIR', temporary)
  wrapped.hang('state')
  const cancelled = expect(workbench.ask('proveFix', { id })).rejects.toThrow(/cancelled/)
  await vi.waitFor(() => expect(wrapped.hangingPids()).not.toEqual([]), PATIENTLY)
  expect(readdirSync(temporary)).toHaveLength(1)
  await workbench.ask('cancel')
  await cancelled
  expect(readdirSync(temporary)).toEqual([])
  vi.unstubAllEnvs()

  wrapped.heal()
  const original = read(dir, 'main.tf')
  await workbench.ask('proveFix', { id })
  await workbench.ask('applyFix', { id })
  await workbench.until(({ plan }) => plan?.counts.replace === 0)
  await workbench.ask('undoFix')
  expect(read(dir, 'main.tf')).toBe(original)
})
