import { readFileSync } from 'node:fs'
import path from 'node:path'
import { expect, it } from 'vitest'
import { readArchive } from '../../../src/main/files/plan-archive'
import { scratchFolder, terraform, wrappedTerraform, writeFiles } from '../../support/terraform'
import { resources, startWorkbench } from '../../support/workbench'

const RANDOM = 'resource "random_id" "a" {\n  byte_length = 1\n}\n'

async function binaryPlan(dir: string, workspace?: string) {
  const file = path.join(scratchFolder(), 'tfplan')
  await terraform(dir, 'init')
  if (workspace) await terraform(dir, 'workspace', 'new', workspace)
  await terraform(dir, 'plan', `-out=${file}`)
  return { name: 'tfplan', base64: readFileSync(file, 'base64') }
}

it('shows a plan’s own workspace and paths, then goes back to the folder that was open', async () => {
  const top = scratchFolder({ 'envs/prod/main.tf': 'module "m" {\n  source = "../../modules/m"\n}\n', 'modules/m/main.tf': resources(2) })
  const plan = await binaryPlan(path.join(top, 'envs/prod'), 'staging')
  const folder = scratchFolder({ 'main.tf': resources(1) })
  const bench = startWorkbench({ env: { ...process.env, TF_WORKSPACE: 'default' } })
  await bench.ask('openFolder', { path: folder })
  await bench.ask('openPlanFile', plan)
  await bench.ask('openPlanFile', plan)
  expect(await bench.state()).toMatchObject({ root: '.', currentWorkspace: 'staging', plan: { stale: false, counts: { create: 2 } } })
  expect(await bench.ask('listFiles')).toEqual(['../../modules/m/main.tf', 'main.tf'])
  expect(await bench.ask('readFile', { path: '../../modules/m/main.tf' })).toMatchObject({ text: resources(2), readOnly: true })
  await bench.ask('closePlanFile')
  expect(await bench.state()).toMatchObject({ folder, plan: null })
})

it('keeps the folder open for a plan of its own source, and only for that', async () => {
  const folder = scratchFolder({ 'main.tf': resources(2) })
  const plan = await binaryPlan(folder)
  const bench = startWorkbench()
  await bench.ask('openFolder', { path: folder })
  await bench.ask('openPlanFile', plan)
  expect(await bench.state()).toMatchObject({ folder, plan: { source: 'file', counts: { create: 2 } } })
  writeFiles(folder, { 'more.tf': 'locals {}\n' })
  await bench.ask('openPlanFile', plan)
  expect(await bench.ask('listFiles')).toEqual(['main.tf'])
  expect((await bench.state()).folder).not.toBe(folder)
})

it('converts with the root’s Program setting, or else with the program that made the plan', async () => {
  const [wrapped, plan] = [await wrappedTerraform(), await binaryPlan(scratchFolder({ 'main.tf': resources(1) }))]
  const maker = readArchive(Buffer.from(plan.base64, 'base64')).flavour
  expect(maker).toBe(path.basename(wrapped.path))
  const bench = startWorkbench({ env: { PATH: path.dirname(wrapped.path) } })
  await bench.ask('openFolder', { path: scratchFolder({ 'main.tf': resources(2) }) })
  await bench.ask('updateSettings', { binary: maker === 'tofu' ? 'terraform' : 'tofu' })
  await expect(bench.ask('openPlanFile', plan)).rejects.toThrow('is not on PATH')
  await bench.ask('updateSettings', { binary: 'auto' })
  await bench.ask('openPlanFile', plan)
  expect(wrapped.calls()).toEqual(['show'])
})

it('opens on the welcome screen with the providers of a recent folder, if that is trusted', async () => {
  const folder = scratchFolder({ 'env/main.tf': RANDOM })
  const plan = await binaryPlan(path.join(folder, 'env'))
  const bench = startWorkbench()
  await bench.ask('openFolder', { path: folder })
  await bench.ask('closeFolder')
  await expect(bench.ask('openPlanFile', plan)).rejects.toThrow('providers that made it')
  await bench.openTrusted(folder)
  await bench.ask('closeFolder')
  await bench.ask('openPlanFile', plan)
  expect((await bench.state()).plan).toMatchObject({ source: 'file', counts: { create: 1 } })
  await bench.ask('closePlanFile')
  expect(await bench.state()).toBeNull()
})

it('puts a plan together from its parts, and refuses one with a part missing', async () => {
  const bytes = Buffer.from((await binaryPlan(scratchFolder({ 'main.tf': resources(3) }))).base64, 'base64')
  const part = (id: string, offset: number) => ({ id, offset, base64: bytes.toString('base64', offset, offset + 100) })
  const rest = { name: 'tfplan', base64: bytes.toString('base64', 200) }
  const bench = startWorkbench()
  for (const sent of [part('a', 0), part('b', 0), part('a', 100)]) await bench.ask('uploadPart', sent)
  await expect(bench.ask('uploadPart', part('b', 200))).rejects.toThrow('upload-incomplete')
  await expect(bench.ask('openPlanFile', { ...rest, upload: 'b' })).rejects.toThrow('upload-incomplete')
  await bench.ask('openPlanFile', { ...rest, upload: 'a' })
  expect((await bench.state()).plan?.counts.create).toBe(3)
})
