import { readFileSync } from 'node:fs'
import path from 'node:path'
import { execa } from 'execa'
import { expect, test } from 'vitest'
import { findBinary } from '../../../src/main/terraform/binary'
import { graph, version, withVariables } from '../../../src/main/terraform/runner'
import { whyform } from '../../support/cli'
import { installedProgram, scratchFolder, terraform, wrappedTerraform, writeFiles } from '../../support/terraform'
import { startWorkbench } from '../../support/workbench'

const binary = await findBinary(import.meta.dirname, process.env)
const installed = await version({ binary, dir: '.', env: process.env })
const hasConst = installed.flavour === 'terraform' && installed.version.localeCompare('1.15', 'en', { numeric: true }) >= 0
const tofu = await installedProgram('tofu')
const named = (name: string) => `resource "terraform_data" "${name}" {\n  input = "same"\n}\n`
const VARS = '-var-file=my prod.tfvars'

const computedSource = () =>
  scratchFolder({
    'main.tf': `variable "from" {\n  type = string\n${hasConst ? '  const = true\n' : ''}}\nmodule "m" {\n  source = var.from\n}\n`,
    'm/main.tf': named('old'),
    'my prod.tfvars': 'from = "./m"\n',
  })
const withEarlyVariables = test.runIf(hasConst || installed.flavour === 'tofu')

withEarlyVariables('explains and fixes a module whose source is a variable', async () => {
  const dir = computedSource()
  await terraform(dir, 'init', VARS)
  await terraform(dir, 'apply', '-auto-approve', VARS)
  writeFiles(dir, { 'm/main.tf': named('new') })
  expect((await whyform(['why', '-C', dir, '-var', 'from=./m'])).stdout).toContain('module.m.terraform_data.new')
  await terraform(dir, 'plan', '-out=tfplan', VARS)
  expect((await whyform(['why', '-C', dir, '--plan', path.join(dir, 'tfplan'), VARS])).stdout).toContain('module.m.terraform_data.new')
  const env = { TF_CLI_ARGS_plan: '-parallelism=2 -var-file "my prod.tfvars"' }
  expect((await whyform(['why', '-C', dir], { env })).stdout).toContain('module.m.terraform_data.new')
  expect(JSON.parse((await whyform(['fix', '--json', '-C', dir, VARS])).stdout).fixes).toMatchObject([{ verdict: 'helps' }])
})

withEarlyVariables('the workbench gives its var files to init, show and graph', async () => {
  const bench = startWorkbench()
  await bench.openTrusted(computedSource())
  await bench.ask('updateSettings', { varFiles: ['my prod.tfvars'] })
  await bench.ask('runInit')
  await bench.planned(1)
  expect(await bench.until(({ verdict }) => verdict)).toMatchObject({ problem: null, workspaces: ['default'] })
})

test('a release whose graph takes no variables is run without them', async () => {
  const wrapped = await wrappedTerraform()
  wrapped.inject('graph', 'case "$*" in *-var*) echo "flag provided but not defined: -var" >&2; exit 1;; esac')
  const invocation = { binary: { ...binary, path: wrapped.path }, dir: scratchFolder({ 'main.tf': named('a') }), env: process.env }
  expect(await graph(withVariables(invocation, { flags: [{ name: 'var', value: 'a=1' }] }))).toContain('terraform_data.a')
})

const PASSPHRASE = 'correct-horse-battery-staple'
const ENCRYPTION = `variable "passphrase" {
  sensitive = true
}
terraform {
  encryption {
    key_provider "pbkdf2" "key" {
      passphrase = var.passphrase
      iterations = 200000
    }
    method "aes_gcm" "aes" {
      keys = key_provider.pbkdf2.key
    }
    state {
      method   = method.aes_gcm.aes
      enforced = true
    }
    plan {
      method = method.aes_gcm.aes
    }
  }
}
`

async function encryptedRoot(backend = '') {
  const dir = scratchFolder({
    'keys.tf': ENCRYPTION + backend,
    'main.tf': named('old'),
    'my prod.tfvars': `passphrase = "${PASSPHRASE}"\n`,
  })
  const run = (...args: string[]) => execa(tofu!, [...args, VARS], { cwd: dir })
  await run('init')
  await run('apply', '-auto-approve')
  writeFiles(dir, { 'main.tf': named('new') })
  return { dir, run, ask: (...args: string[]) => whyform([...args, '-C', dir], { env: { WHYFORM_TERRAFORM: tofu } }) }
}

test.runIf(tofu).each([
  ['no backend', '', 'terraform.tfstate'],
  ['a backend', 'terraform {\n  backend "local" {\n    path = "kept.tfstate"\n  }\n}\n', 'kept.tfstate'],
])('proves a fix against encrypted state with %s, and leaves that state alone', async (_, backend, stateFile) => {
  const { dir, ask } = await encryptedRoot(backend)
  const state = readFileSync(path.join(dir, stateFile), 'utf8')
  expect(state).toContain('encrypted_data')
  const { stdout } = await ask('fix', '--json', VARS)
  expect(JSON.parse(stdout).fixes).toMatchObject([{ rule: 'renamed-object', verdict: 'helps' }])
  expect(stdout).not.toContain(PASSPHRASE)
  expect(readFileSync(path.join(dir, stateFile), 'utf8')).toBe(state)
})

test.runIf(tofu)('reads an encrypted plan, or says what it lacks', async () => {
  const { dir, run, ask } = await encryptedRoot()
  const file = path.join(dir, 'tfplan')
  await run('plan', `-out=${file}`)
  const { stdout } = await ask('why', '--json', '--plan', file, VARS)
  expect(stdout).toContain('terraform_data.new')
  expect(stdout).not.toContain(PASSPHRASE)
  expect((await ask('why', '--plan', file)).stderr).toMatch(/encrypted.*No value is set for var.passphrase/)
  expect((await ask('why', '--plan', file, '-var', 'passphrase=not-the-right-passphrase')).stderr).toContain('cannot be decrypted')

  const bench = startWorkbench()
  const open = () => bench.ask('openPlanFile', { name: 'tfplan', base64: readFileSync(file, 'base64') })
  await bench.ask('openFolder', { path: dir })
  await expect(open()).rejects.toThrow('This plan is encrypted')
  await bench.ask('updateSettings', { binary: 'tofu', varFiles: ['my prod.tfvars'], planOnSave: false })
  await bench.ask('setTrust', { trusted: true })
  await open()
  expect((await bench.state()).plan).toMatchObject({ source: 'file', counts: { create: 1, delete: 1 } })
})
