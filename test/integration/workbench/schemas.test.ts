import { cpSync, existsSync } from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { storeIn } from '../../../src/main/paths'
import { hasSchema, writeSchema } from '../../../src/main/store/schemas'
import { Store } from '../../../src/main/store/store'
import { scratchFolder, terraform, wrappedTerraform, writeFiles } from '../../support/terraform'
import { startWorkbench } from '../../support/workbench'

const WRONG = `resource "random_string" "a" {
  length = 4
  uper   = true
}
resource "random_integer" "b" {
  min = 1
}
resource "random_string" "c" {
  length = 4
  number = true
}
resource "random_pett" "d" {}
resource "random_pet" "e" {
  keepers {}
}
resource "random_uuid" "f" {
  result = "x"
}
`

async function initialised() {
  const folder = scratchFolder({ 'main.tf': WRONG })
  await terraform(folder, 'init')
  return folder
}

async function opened(folder: string, options = {}) {
  const workbench = startWorkbench(options)
  await workbench.ask('openFolder', { path: folder })
  await workbench.ask('updateSettings', { planOnSave: false })
  return { ...workbench, reaches: (state: string) => workbench.until(({ schemas }) => schemas[0]?.state === state) }
}

const linesOf = (found) => found.map(({ severity, range }) => `${severity} ${range.start.line}`).toSorted()

test('a schema is read once trusted, marks what validate does, and serves other roots and hosts', async () => {
  const folder = await initialised()
  const judged = JSON.parse(await terraform(folder, 'validate', '-json').catch(({ stdout }) => stdout))
  // Neither a backend that was never initialised nor a broken file is in the way.
  writeFiles(folder, { 'backend.tf': 'terraform {\n  backend "local" {}\n}\n', 'broken.tf': 'locals {' })
  const first = await opened(folder)
  const { revision } = await first.reaches('missing')
  expect(await first.ask('findings')).toEqual([])

  await first.ask('setTrust', { trusted: true })
  expect((await first.reaches('ready')).revision).toBeGreaterThan(revision)
  const findings = await first.ask('findings')
  expect(findings).toHaveLength(6)
  expect(linesOf(findings)).toEqual(linesOf(judged.diagnostics))
  expect((await first.ask('hover', { filename: 'main.tf', line: 2, column: 4 }))?.description).toMatch(/length of the string/)
  expect(existsSync(path.join(folder, '.terraform/terraform.tfstate'))).toBe(false)

  const clone = scratchFolder()
  cpSync(folder, clone, { recursive: true, filter: (file) => path.basename(file) !== '.terraform' })
  const untrusted = await opened(clone, { otherStore: storeIn(first.home) })
  expect(await untrusted.ask('findings')).toEqual(findings)
})

test('a failure is quiet, is not repeated, and ends with init', async () => {
  const folder = await initialised()
  const wrapped = await wrappedTerraform()
  writeFiles(path.dirname(wrapped.path), { fault: 'if [ "$2" = providers ]; then echo schema >> "$HERE/calls"; exit 3; fi\n' })
  const workbench = await opened(folder, { env: { ...process.env, WHYFORM_TERRAFORM: wrapped.path } })
  await workbench.ask('setTrust', { trusted: true })
  expect((await workbench.reaches('failed')).schemas[0]?.reason).toContain('exited with code 3')
  await workbench.ask('setTrust', { trusted: true })
  expect((await workbench.state()).schemas[0]?.state).toBe('failed')
  expect(wrapped.calls('schema')).toHaveLength(1)

  wrapped.heal()
  writeFiles(folder, { 'main.tf': 'resource "random_pet" "a" {}\n' })
  await workbench.ask('runInit')
  await workbench.reaches('ready')
})

test('a store of the first release takes schemas, and keeps the latest versions', () => {
  const file = storeIn(scratchFolder())
  cpSync('test/fixtures/store-v1/home/whyform.db', file)
  const provider = (version: number) => ({ source: 'a/b/c', version: `${version}` })
  expect(hasSchema(file, provider(0))).toBe(false)
  for (let version = 0; version <= 12; version++) writeSchema(file, provider(version), [{ kind: 'provider', type: '', text: '[]' }])
  expect([0, 1, 12].map((version) => hasSchema(file, provider(version)))).toEqual([false, true, true])
  const store = new Store(file)
  expect(store.runs({ folder: '/tmp/whyform-store-v1/infra', root: '.' })).toHaveLength(3)
  store.close()
})
