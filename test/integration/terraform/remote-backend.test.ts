import { expect, onTestFinished, test, vi } from 'vitest'
import { findBinary } from '../../../src/main/terraform/binary'
import { init } from '../../../src/main/terraform/runner'
import { whyform } from '../../support/cli'
import { backendBlock, remoteBackend } from '../../support/remote-backend'
import { scratchFolder, writeFiles } from '../../support/terraform'
import { PATIENTLY, resources, startWorkbench } from '../../support/workbench'

async function remoteRoot(header = 'cloud') {
  const remote = await remoteBackend()
  const dir = scratchFolder({ 'backend.tf': backendBlock(header), 'main.tf': resources(1) })
  await init({ binary: await findBinary(dir, remote.env), dir, env: remote.env })
  return { remote, dir, why: () => whyform(['why', '-C', dir], { env: remote.env }) }
}

test('says what a cloud plan creates, where it is, and that reading it needs admin rights', async () => {
  const { remote, why } = await remoteRoot()
  const { stderr, exitCode } = await why()
  expect(remote.runs).toMatchObject([{ 'save-plan': true }])
  expect(stderr).toMatch(/^.*creates a saved run.*\n.*https:\/\/localhost\/app\/acme\/app\/runs\/run-1\n/)
  expect(stderr).toContain('needs admin rights')
  expect(exitCode).toBe(1)
})

const start = { line: 2, column: 3, byte: 0 }
const diagnostic = {
  severity: 'error',
  summary: 'Invalid count argument',
  detail: 'The count is unsuitable.',
  range: { filename: 'main.tf', start, end: start },
  snippet: { context: 'resource "terraform_data" "a"', code: '  count = "hunter2"', start_line: 2, values: [] },
}
test.each([
  ['structured', JSON.stringify({ type: 'diagnostic', '@message': 'Error', diagnostic })],
  [
    'console',
    '\x1b[31m╷\x1b[0m\n│ Error: Invalid count argument\n│ \n│   on main.tf line 2, in resource "terraform_data" "a":\n│    2:   count = "hunter2"\n│     ├───\n│     │ var.x is "hunter2"\n│ \n│ The count is\n│ unsuitable.\n╵\nOperation failed',
  ],
])('shows the error of a remote run with %s output, without its snippet', async (_, log) => {
  const { remote, why } = await remoteRoot()
  remote.log = log
  const { stdout, stderr } = await why()
  expect(stdout + stderr).toMatch(/Invalid count argument[^]*The count is unsuitable\./)
  expect(stdout + stderr).toContain('main.tf:2')
  expect(stdout + stderr).not.toMatch(/hunter2|exited with code/)
})

test('the remote backend makes no run, and the reason is given', async () => {
  const { remote, why } = await remoteRoot('backend "remote"')
  expect((await why()).stderr).toContain('This backend cannot save a plan')
  expect(remote.runs).toEqual([])
})

test('plans a cloud root only when asked, until plan on save is chosen there', async () => {
  const { remote, dir } = await remoteRoot()
  const bench = startWorkbench({ env: remote.env })
  await bench.openTrusted(dir)
  expect((await bench.until(({ terraform }) => terraform)).settings.planOnSave).toBe(false)
  await bench.ask('updateSettings', { refresh: false })
  await bench.save('other.tf', '# saved\n')
  await bench.ask('runInit')
  await bench.until(({ activity }) => activity === null)
  expect(remote.runs).toEqual([])

  remote.running = true
  await bench.ask('runPlan')
  await vi.waitFor(() => expect(JSON.stringify(bench.events)).toMatch(/creates a saved run.*runs\/run-1/), PATIENTLY)
  await bench.ask('cancel')
  expect([remote.runs.length, remote.cancels]).toEqual([1, 0])

  remote.running = false
  await bench.ask('updateSettings', { planOnSave: true })
  expect((await bench.until(({ problem }) => problem?.code === 'needs-admin')).settings.planOnSave).toBe(true)
  expect(remote.runs).toHaveLength(2)
})

test('a trial of a cloud root runs locally', async () => {
  const { remote, dir } = await remoteRoot()
  writeFiles(dir, {
    'main.tf': 'resource "terraform_data" "a" {\n  provisioner "local-exec" {\n    command = "echo ${terraform_data.a.id}"\n  }\n}\n',
  })
  const { stdout, stderr } = await whyform(['fix', '--json', '-C', dir], { env: remote.env })
  expect(stderr).toBe('')
  expect(JSON.parse(stdout).fixes).toMatchObject([{ rule: 'self-reference', verdict: 'helps' }])
  expect(remote.runs).toEqual([])
})

test('watch gives the notice, and still plans', async () => {
  const { remote, dir } = await remoteRoot()
  const watching = whyform(['watch', dir], { env: remote.env })
  onTestFinished(() => void watching.kill())
  await vi.waitFor(() => expect(remote.runs).toHaveLength(1), PATIENTLY)
  watching.kill()
  expect((await watching).stderr).toMatch(/^.*creates a saved run/)
})
