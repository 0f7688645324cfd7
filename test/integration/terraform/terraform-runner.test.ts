import { once } from 'node:events'
import { chmodSync, readdirSync } from 'node:fs'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { hostname } from 'node:os'
import path from 'node:path'
import { execa } from 'execa'
import { describe, expect, it, onTestFinished, vi } from 'vitest'
import { findBinary } from '../../../src/main/terraform/binary'
import { scrubLines } from '../../../src/main/terraform/messages'
import { graph, init, plan, version } from '../../../src/main/terraform/runner'
import { apply, isRunning, scratchFolder, skipOnWindows, wrappedTerraform, writeFiles, type Files } from '../../support/terraform'

const RESOURCE = 'resource "terraform_data" "a" {}\n'

async function invocationIn(files: Files, env = process.env) {
  const dir = scratchFolder(files)
  const progress: string[] = []
  return { binary: await findBinary(dir, env), dir, env, progress, onProgress: (line: string) => progress.push(line) }
}

function ownTemporaryDirectory(files: Files = {}) {
  const directory = scratchFolder(files)
  vi.stubEnv('TMPDIR', directory)
  onTestFinished(() => void vi.unstubAllEnvs())
  return directory
}

it('plans with flags that look like options, and writes nothing', async () => {
  const invocation = await invocationIn({ 'main.tf': 'variable "v" {}\nresource "terraform_data" "a" { input = var.v }' })
  const temporary = ownTemporaryDirectory()
  const run = await plan(invocation, { flags: [{ name: 'var', value: 'v=-destroy $(x)' }], refresh: false })
  expect(run.problem).toBeUndefined()
  expect(JSON.parse(run.json!).resource_changes[0].change.after.input).toBe('-destroy $(x)')
  expect((await plan(invocation, { flags: [{ name: 'target', value: '-help' }] })).messages).toContain('Invalid target')
  expect((await plan(invocation, { flags: [{ name: 'replace', value: '-destroy' }] })).messages).toContain('Invalid force-replace')
  expect(readdirSync(invocation.dir)).toEqual(['main.tf'])
  expect(readdirSync(temporary)).toEqual([])
})

it('plans a copy from the original directory', async () => {
  const invocation = await invocationIn({ 'main.tf': 'output "cwd" { value = path.cwd }' })
  const cwd = scratchFolder()
  expect(JSON.parse((await plan({ ...invocation, cwd })).json!).output_changes.cwd.after).toBe(cwd)
})

it('reports its version and graph despite TF_CLI_ARGS meant for plans', async () => {
  const invocation = await invocationIn({ 'main.tf': RESOURCE }, { ...process.env, TF_CLI_ARGS: '-lock=false' })
  expect((await version(invocation)).version).toMatch(/^\d+\.\d+\.\d+/)
  expect(await graph(invocation)).toContain('terraform_data.a')
})

it('streams progress without ids, outputs or values', async () => {
  const invocation = await invocationIn({ 'main.tf': RESOURCE })
  await apply(invocation.dir)
  writeFiles(invocation.dir, { 'more.tf': 'output "o" { value = "hunter2" }' })
  await plan(invocation)
  expect(invocation.progress).toContain('terraform_data.a: Refreshing state…')
  expect(invocation.progress.join('\n')).not.toMatch(/hunter2|id=/)
})

it('scrubs what init prints', () => {
  const printed = [
    'Downloading git::https://me:hunter2@example.test/m.git?ref=v1&sshkey=hunter3 for m...',
    '   3:   password = "hunter4"',
    '    │ var.p is "hunter5"',
    'Error: token hunter6 was refused',
  ]
  expect(scrubLines(printed.join('\n'), { API_TOKEN: 'hunter6' })).toEqual([
    'Downloading git::https://(sensitive)@example.test/m.git?ref=v1&sshkey=(sensitive) for m...',
    'Error: token (sensitive) was refused',
  ])
})

describe('names the cause of', () => {
  it.each([
    ['missing-variable', 'variable "region" {}'],
    ['syntax-error', 'resource "terraform_data" "a" {'],
    ['not-initialised', 'module "m" { source = "./m" }'],
    ['not-initialised', 'resource "random_id" "a" {}'],
    ['not-initialised', 'terraform {\n  backend "local" { path = "elsewhere" }\n}'],
    ['wrong-version', 'terraform { required_version = "< 0.1" }'],
    ['terraform-error', 'resource "terraform_data" "a" { input = local.none }'],
  ])('%s: %s', async (code, text) => {
    expect((await plan(await invocationIn({ 'main.tf': text, 'm/main.tf': '' }))).problem?.code).toBe(code)
  })

  it('missing credentials', async () => {
    const backend = createServer((_request, response) => response.writeHead(401).end()).listen(0, '127.0.0.1')
    onTestFinished(() => void backend.close())
    await once(backend, 'listening')
    const address = `http://127.0.0.1:${(backend.address() as AddressInfo).port}`
    const invocation = await invocationIn({ 'main.tf': `terraform {\n  backend "http" { address = "${address}" }\n}` })
    await expect(init(invocation)).rejects.toMatchObject({ problem: { code: 'missing-credentials' } })
  })

  it.each([
    ['terraform-crashed', 'plan', 'kill -9 $$'],
    ['terraform-crashed', 'plan', 'echo "panic: oops" >&2; exit 2'],
    ['terraform-garbled', 'plan', 'echo garbage; exit 0'],
    ['terraform-garbled', 'show', 'echo garbage; exit 0'],
    ['cannot-save-plan', 'plan', 'echo "Error: Saving a generated plan is currently not supported" >&2; exit 1'],
  ])('%s, injected into %s: %s', async (code, subcommand, script) => {
    const wrapper = await wrappedTerraform()
    wrapper.inject(subcommand, script)
    const run = await plan(await invocationIn({ 'main.tf': RESOURCE }, { ...process.env, WHYFORM_TERRAFORM: wrapper.path }))
    expect([run.problem?.code, run.json]).toEqual([code, undefined])
  })
})

it('kills a hung run with its children, and removes the plan file', async () => {
  const wrapper = await wrappedTerraform()
  wrapper.hang('show')
  const invocation = await invocationIn({ 'main.tf': RESOURCE }, { ...process.env, WHYFORM_TERRAFORM: wrapper.path })
  const temporary = ownTemporaryDirectory()
  const controller = new AbortController()
  const running = plan({ ...invocation, signal: controller.signal })
  await vi.waitFor(() => expect(wrapper.hangingPids()).toHaveLength(2), 60_000)
  expect(readdirSync(temporary, { recursive: true })).toHaveLength(2)
  controller.abort()
  await expect(running).rejects.toMatchObject({ name: 'AbortError' })
  await expect.poll(() => wrapper.hangingPids().filter(isRunning)).toEqual([])
  expect(readdirSync(temporary)).toEqual([])
})

it('removes the plan file of a Whyform that was killed, but not of one that runs', async () => {
  const invocation = await invocationIn({ 'main.tf': RESOURCE })
  const ended = execa(process.execPath, ['--version'])
  await ended
  const directoryOf = (pid?: number) => `whyform-run-${encodeURIComponent(hostname())}-${pid}-abcdef`
  const temporary = ownTemporaryDirectory({ [`${directoryOf(ended.pid)}/plan`]: '', [`${directoryOf(process.pid)}/plan`]: '' })
  await plan(invocation)
  expect(readdirSync(temporary)).toEqual([directoryOf(process.pid)])
})

it('never takes the binary from the repository', async () => {
  skipOnWindows()
  const folder = scratchFolder({ 'bin/terraform': '#!/bin/sh\n' })
  const bin = path.join(folder, 'bin')
  chmodSync(path.join(bin, 'terraform'), 0o755)
  await expect(findBinary(folder, { PATH: bin })).rejects.toMatchObject({ problem: { code: 'no-terraform' } })
  await expect(findBinary(scratchFolder(), { PATH: path.relative('.', bin) })).rejects.toMatchObject({ problem: { code: 'no-terraform' } })
  expect((await findBinary(scratchFolder(), { PATH: bin })).path).toBe(path.join(bin, 'terraform'))
})
