import { existsSync, readdirSync, readFileSync } from 'node:fs'
import path from 'node:path'
import { expect, it } from 'vitest'
import type { PlanResult } from '../../../src/core/results/plan-result'
import { planJson, scratchFolder, wrappedTerraform } from '../../support/terraform'
import { resources, startWorkbench } from '../../support/workbench'

const WITHOUT_TERRAFORM = { env: { PATH: '' } }
const upload = (json: string) => ({ name: 'plan.json', base64: Buffer.from(json).toString('base64') })

const outline = (plan: PlanResult | null) => ({
  changes: plan?.changes.map(({ address, action, roots, attributes }) => ({ address, action, roots, attributes })),
  causes: plan?.causes.map(({ kind, range }) => ({ kind, range })),
  warnings: plan?.warnings,
})

it('lists the examples in their order', async () => {
  const { examples } = await startWorkbench().ask('state')
  expect(examples.map(({ id }) => id)).toEqual([
    'tag',
    'unrelated-data-source',
    'perpetual-reads',
    'empty-provider-block',
    'invisible-cycle',
    'two-roots',
  ])
})

const RECORDED = readdirSync('resources/examples').filter((id) => existsSync(`resources/examples/${id}/plan.json`))

it.each(RECORDED)('shows the same plan for the %s example with and without Terraform', async (id) => {
  const [live, recorded] = [startWorkbench(), startWorkbench(WITHOUT_TERRAFORM)]
  for (const bench of [live, recorded]) await bench.ask('openExample', { id })
  await live.until(({ plan }) => plan?.source === 'run')
  expect((await recorded.state()).plan).toMatchObject({ source: 'recorded', stale: false })
  expect((await live.ask('plan'))?.changes.length).toBeGreaterThan(0)
  expect(outline(await recorded.ask('plan'))).toEqual(outline(await live.ask('plan')))
})

it('opens an example that has no recording, without Terraform', async () => {
  const bench = startWorkbench(WITHOUT_TERRAFORM)
  await bench.ask('openExample', { id: 'invisible-cycle' })
  expect(await bench.ask('plan')).toBeNull()
  expect(await bench.state()).toMatchObject({ overview: { blockCount: 3, diagnostics: [] } })
})

it('marks a recording stale once the example is edited, even after reopening it', async () => {
  const bench = startWorkbench(WITHOUT_TERRAFORM)
  await bench.ask('openExample', { id: 'tag' })
  await bench.save('terraform.tfvars', 'tags = {}\n')
  await bench.ask('openExample', { id: 'tag' })
  expect((await bench.state()).plan).toMatchObject({ source: 'recorded', stale: true })
})

it('explains a plan file without trust, and keeps it when the next one is bad', async () => {
  const folder = scratchFolder({ 'main.tf': resources(3) })
  const json = await planJson(folder)
  const bench = startWorkbench()
  await bench.ask('openFolder', { path: folder })
  await bench.ask('openPlanFile', upload(json))
  await expect(bench.ask('openPlanFile', upload(json.slice(0, 99)))).rejects.toThrow('truncated')
  expect(await bench.state()).toMatchObject({
    trusted: false,
    currentWorkspace: 'default',
    plan: { source: 'file', fileName: 'plan.json', counts: { create: 3 } },
  })
  await bench.ask('closePlanFile')
  expect(await bench.ask('plan')).toBeNull()
})

it.each(['closePlanFile', 'runPlan'] as const)('keeps a plan file through saves until %s', async (request) => {
  const wrapper = await wrappedTerraform()
  const json = await planJson(scratchFolder({ 'main.tf': resources(3) }))
  const bench = startWorkbench({ env: { ...process.env, WHYFORM_TERRAFORM: wrapper.path } })
  await bench.openTrusted(scratchFolder({ 'main.tf': resources(1) }))
  await bench.planned(1)
  await bench.ask('openPlanFile', upload(json))
  await bench.save('main.tf', resources(2))
  await bench.ask('updateSettings', { refresh: false })
  expect(await bench.state()).toMatchObject({ activity: null, plan: { source: 'file', stale: true, counts: { create: 3 } } })
  await bench.ask(request)
  expect((await bench.planned(2)).plan?.source).toBe('run')
  expect(wrapper.calls('plan')).toHaveLength(2)
})

it('masks a secret that only the plan reveals, after later edits too, and stores none of it', async () => {
  const secret = 'correct-horse-battery'
  const copy = `locals {\n  copy = ["${secret}", terraform_data.a.id]\n}\n`
  const main = `${copy}resource "terraform_data" "a" {\n  input = sensitive(file("word.txt"))\n}\n`
  const folder = scratchFolder({ 'main.tf': main, 'word.txt': secret })
  const bench = startWorkbench()
  await bench.ask('openFolder', { path: folder })
  const cited = async () => JSON.stringify(await bench.ask('path', { from: 'local.copy', to: 'terraform_data.a' }))
  expect(await cited()).toContain(secret)
  await bench.ask('openPlanFile', upload(await planJson(folder)))
  expect(await cited()).not.toContain(secret)
  await bench.save('main.tf', `${main}\n`)
  expect(await cited()).toContain('copy = [\\"(sensitive)')
  await bench.close()
  const stored = readdirSync(bench.home, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile())
  expect(stored.filter(({ parentPath, name }) => readFileSync(path.join(parentPath, name)).includes(secret))).toEqual([])
})
