import { cpSync, readFileSync } from 'node:fs'
import path from 'node:path'
import { expect, it, onTestFinished } from 'vitest'
import { readLessons } from '../../../src/main/store/lessons'
import { Store } from '../../../src/main/store/store'
import { apply, planJson, scratchFolder, terraform, wrappedTerraform, writeFiles } from '../../support/terraform'
import { startWorkbench } from '../../support/workbench'

const OVERVIEW = { scope: { kind: 'overview' as const }, expanded: {}, showValues: false }
const MAIN = `variable "zone" {}
locals {
  settings = yamldecode(file("settings.yaml"))
  size     = "small"
}
resource "terraform_data" "subnet" {
  count            = local.settings.subnets
  triggers_replace = var.zone
}
resource "terraform_data" "route" {
  input = terraform_data.subnet[0].id
}
resource "terraform_data" "host" {
  input = [local.size, templatefile("motd.tftpl", {})]
}
`
const FILES = { 'main.tf': MAIN, 'terraform.tfvars': 'zone = "a"\n', 'settings.yaml': 'name: x\nsubnets: 3\n', 'motd.tftpl': 'Hello\n' }

async function applied(files: Record<string, string>) {
  const folder = scratchFolder(files)
  await apply(folder)
  return folder
}

function withTyping(bench: ReturnType<typeof startWorkbench>) {
  return {
    ...bench,
    type: (file: string, text: string | null) => bench.ask('setDraft', { path: file, text }),
    marks: async (filename: string) =>
      (await bench.ask('editMarks', { filename })).map(({ range, label }) => `${range.start.line}: ${label}`),
    async replan(file: string, text: string) {
      const before = (await bench.state()).plan?.id
      await bench.save(file, text)
      await bench.until(({ plan, activity }) => plan?.id !== before && !plan?.stale && activity?.kind !== 'plan')
      return (await bench.ask('plan'))!
    },
  }
}

async function planned(folder: string, options: Parameters<typeof startWorkbench>[0] = {}) {
  const bench = withTyping(startWorkbench(options))
  await bench.openTrusted(folder)
  await bench.until(({ plan, activity }) => plan && !plan.stale && activity?.kind !== 'plan')
  return bench
}

it('marks each edited line with its own effects, in any kind of file, and keeps them through half-typed text', async () => {
  const bench = await planned(await applied(FILES))
  await bench.type('main.tf', `# A comment\n${MAIN}`)
  expect([await bench.ask('forecast'), await bench.ask('prediction')]).toEqual([null, null])

  await bench.type('terraform.tfvars', '\uFEFF\r\nzone = "b"')
  await bench.type('settings.yaml', 'name: y\nsubnets: 4\n')
  await bench.type('motd.tftpl', 'Hello, all\n')
  expect(await bench.marks('terraform.tfvars')).toEqual(['2: would replace 3 resources, would update 1 resource'])
  expect(await bench.marks('settings.yaml')).toEqual(['2: would create 1 resource'])
  expect(await bench.marks('motd.tftpl')).toEqual(['1: would update 1 resource'])
  expect(await bench.marks('main.tf')).toEqual([])
  const { result, ...forecast } = (await bench.ask('prediction'))!
  expect(forecast).toEqual(await bench.ask('forecast'))
  expect(forecast).toMatchObject({ certain: { replace: 3, update: 2, create: 1 }, spared: [], isKept: false })
  expect(result.counts).toEqual(forecast.certain)
  expect(result.causes[0]).toMatchObject({ range: { filename: 'terraform.tfvars' }, counts: { replace: 3, update: 1 } })
  const { nodes } = await bench.ask('view', OVERVIEW)
  expect(nodes.find(({ id }) => id === 'terraform_data.subnet')?.actions).toEqual({ replace: 3, create: 1 })
  expect(await bench.ask('plannedBlocks', { filename: 'main.tf' })).toContainEqual(
    expect.objectContaining({ action: 'replace', count: 3, foreseen: { certain: true } }),
  )

  await bench.type('terraform.tfvars', 'other = \n\r\nzone = "b"')
  expect(await bench.ask('forecast')).toEqual({ ...forecast, isKept: true })
  expect(await bench.marks('terraform.tfvars')).toEqual(['3: would replace 3 resources, would update 1 resource'])
})

it('does not lay a replacement that is already planned at the door of a later edit', async () => {
  const main = (trigger: string, input: string) =>
    `resource "terraform_data" "a" {\n  triggers_replace = "${trigger}"\n  input = "${input}"\n}\n`
  const folder = await applied({ 'main.tf': main('one', 'x') })
  writeFiles(folder, { 'main.tf': main('two', 'x') })
  const bench = await planned(folder)
  await bench.type('main.tf', main('two', 'y'))
  expect(await bench.marks('main.tf')).toEqual(['3: may alter 1 planned replacement'])
  const none = { create: 0, update: 0, replace: 0, delete: 0, read: 0, forget: 0 }
  expect(await bench.ask('forecast')).toMatchObject({ certain: none, possible: none, altered: 1 })
  await bench.type('main.tf', '')
  expect(await bench.ask('forecast')).toMatchObject({ certain: { ...none, delete: 1 }, altered: 0 })
})

it('keeps the prediction through YAML, a template or an expression that cannot be evaluated yet', async () => {
  const bench = await planned(await applied(FILES))
  await bench.type('settings.yaml', 'name: x\nsubnets: [')
  expect(await bench.ask('forecast')).toBeNull()
  await bench.type('settings.yaml', 'name: x\nsubnets: 4\n')
  const forecast = await bench.ask('forecast')
  expect(forecast).toMatchObject({ certain: { create: 1 }, isKept: false })
  for (const [file, half, whole] of [
    ['settings.yaml', 'name: x\nsubnets: 4\nzones: [a,', 'name: x\nsubnets: 4\n'],
    ['settings.yaml', 'name: x\nsubn: 4\n', 'name: x\nsubnets: 4\n'],
    ['motd.tftpl', 'Hello ${na', null],
    ['motd.tftpl', 'Hello ${na}', null],
    ['main.tf', MAIN.replace('"small"', 'local.settings.na'), null],
  ] as const) {
    await bench.type(file, half)
    expect(await bench.ask('forecast'), half).toEqual({ ...forecast, isKept: true })
    expect(await bench.marks('settings.yaml'), half).toEqual(['2: would create 1 resource'])
    await bench.type(file, whole)
    expect(await bench.ask('forecast'), half).toEqual(forecast)
  }
})

it('gives a change that takes two edits to both of them', async () => {
  const text = (a: string, b: string) =>
    `locals {\n  a = ${a}\n  b = ${b}\n  c = 1\n}\nresource "terraform_data" "r" {\n  count = local.a && local.b ? 1 : 0\n}\n`
  const bench = await planned(await applied({ 'main.tf': text('false', 'false') }))
  await bench.type('main.tf', text('true', 'true').replace('c = 1', 'c = 2'))
  expect(await bench.marks('main.tf')).toEqual(['2: would create 1 resource', '3: would create 1 resource'])
})

it('stands in while the plan runs, gives way to it, and then tells what an edit takes back', async () => {
  const wrapper = await wrappedTerraform()
  const bench = await planned(await applied(FILES), { env: { ...process.env, WHYFORM_TERRAFORM: wrapper.path } })
  wrapper.inject('plan', 'trap "exit 1" INT\nsleep 600 &\nwait')
  await bench.save('main.tf', MAIN.replace('small', 'medium'))
  await bench.until(({ activity }) => activity?.kind === 'plan')
  expect((await bench.ask('forecast'))?.certain.update).toBe(1)
  wrapper.heal()
  const plan = await bench.replan('main.tf', MAIN.replace('small', 'large'))
  expect([plan.counts.update, plan.contradictions, await bench.ask('forecast')]).toEqual([1, undefined, null])

  await bench.type('main.tf', MAIN)
  expect((await bench.ask('forecast'))?.spared).toMatchObject([{ address: 'terraform_data.host', action: 'update' }])
  expect(await bench.marks('main.tf')).toEqual(['4: would no longer update 1 resource'])
})

it('says where the plan contradicts a certain prediction', async () => {
  const folder = await applied(FILES)
  const bench = await planned(folder)
  await bench.ask('updateSettings', { planOnSave: false })
  await terraform(folder, 'taint', 'terraform_data.host')
  await bench.save('main.tf', MAIN.replace('small', 'large'))
  await bench.ask('runPlan')
  await bench.until(({ plan }) => plan?.counts.replace === 1)
  expect((await bench.ask('plan'))?.contradictions).toEqual([
    {
      address: 'terraform_data.host',
      block: 'terraform_data.host',
      foreseen: 'update',
      planned: 'replace',
      summary: 'The prediction was that terraform_data.host would be updated, but in the plan it is replaced.',
    },
  ])
})

it('stores what forces replacement, by name only, and needs a plan after a restart', async () => {
  const pet = (prefix: string) => `resource "random_pet" "a" {\n  prefix = "${prefix}"\n}\n`
  const folder = await applied({ 'main.tf': pet('first') })
  const first = await planned(folder)
  await first.type('main.tf', pet('second'))
  expect(await first.marks('main.tf')).toEqual(['2: would update or replace 1 pet'])
  await first.replan('main.tf', pet('second'))
  await first.replan('main.tf', pet('first'))
  await first.close()
  const lessons = readLessons(path.join(first.home, 'whyform.db'))
  expect(Object.entries(lessons)).toMatchObject([[expect.stringMatching(/^hashicorp\/random \d\S+ random_pet$/), { replaces: ['prefix'] }]])
  expect(JSON.stringify(lessons)).not.toMatch(/first|second/)

  const bench = withTyping(startWorkbench({ home: first.home }))
  await bench.ask('openFolder', { path: folder })
  expect((await bench.until(({ plan }) => plan)).plan).toMatchObject({ source: 'cache', predictionsNeedPlan: true })
  await bench.type('main.tf', pet('third'))
  expect(await bench.ask('forecast')).toBeNull()
  await bench.ask('runPlan')
  await bench.until(({ plan }) => plan?.predictionsNeedPlan === false)
  expect(await bench.marks('main.tf')).toEqual(['2: would replace 1 pet'])
})

it('adds lessons to a store of the first release, which has none until it is opened', () => {
  const file = path.join(scratchFolder(), 'whyform.db')
  cpSync('test/fixtures/store-v1/home/whyform.db', file)
  expect(readLessons(file)).toEqual({})
  const store = new Store(file)
  onTestFinished(() => store.close())
  const lesson = (replaces: string[]) => ({ 'a/b 1.0.0 b_c': { replaces, updates: [], unknownWhenNew: [], unknownWhenUpdated: [] } })
  store.addLessons(lesson(['zone']))
  store.addLessons(lesson(['name']))
  expect([store.problem, readLessons(file)]).toMatchObject([null, lesson(['name', 'zone'])])
  expect(store.runs({ folder: '/tmp/whyform-store-v1/infra', root: '.' })).toHaveLength(3)
})

it('predicts from an opened plan file, and shows no sensitive value, typed or planned', async () => {
  const main = `variable "token" {\n  sensitive = true\n}\nresource "random_password" "p" {\n  length = 20\n}
resource "terraform_data" "a" {\n  input = "x-\${var.token}"\n}\nresource "terraform_data" "b" {\n  input = "plain"\n}\n`
  const folder = await applied({
    'main.tf': main,
    'm/main.tf': 'resource "terraform_data" "in" {}\noutput "id" {\n  value = terraform_data.in.id\n}\n',
    'terraform.tfvars': 'token = "planned-secret"\n',
  })
  const json = await planJson(folder)
  const password = /"result":"((?:[^"\\]|\\.)+)"/.exec(json)![1]
  const bench = withTyping(startWorkbench())
  await bench.ask('openFolder', { path: folder })
  await bench.ask('openPlanFile', { name: 'plan.json', base64: btoa(json) })
  await bench.type('terraform.tfvars', 'token = "typed-secret"\n')
  const extra = `resource "terraform_data" "c" {\n  for_each = toset([upper(var.token)])\n}\nmodule "m" {\n  source = "./m"\n  for_each = { (upper(var.token)) = 1 }\n}\noutput "m" {\n  value = values(module.m)[0].id\n}\noutput "all" {\n  value = module.m\n}\noutput "o" {\n  value = terraform_data.a.input\n}\n`
  await bench.type('main.tf', main.replace('"plain"', '[random_password.p.result, upper(var.token)]') + extra)
  const prediction = await bench.ask('prediction')
  expect(prediction?.certain.update).toBe(2)
  const told = JSON.stringify([
    prediction,
    await bench.ask('editMarks', { filename: 'main.tf' }),
    await bench.ask('plannedBlocks', { filename: 'main.tf' }),
  ])
  expect(told.match(/.{0,80}(typed|planned)-secret/gi)).toBeNull()
  expect(prediction?.result.warnings.join()).toContain('The plan would fail')
  expect(told).not.toContain(JSON.stringify(JSON.parse(`"${password}"`)).slice(1, -1))
})

it('predicts from an example’s recording, even once its copy has been edited', async () => {
  const env = { ...process.env, WHYFORM_TERRAFORM: path.join(scratchFolder(), 'missing') }
  const first = startWorkbench({ env })
  await first.ask('openExample', { id: 'tag' })
  const { folder } = await first.until(({ plan }) => plan?.source === 'recorded')
  expect(await first.ask('forecast')).toBeNull()
  await first.close()
  writeFiles(folder, { 'main.tf': `${readFileSync(path.join(folder, 'main.tf'), 'utf8')}\nresource "terraform_data" "added" {}\n` })
  const bench = withTyping(startWorkbench({ env, home: first.home }))
  await bench.ask('openExample', { id: 'tag' })
  await bench.until(({ plan }) => plan?.source === 'recorded')
  expect(await bench.ask('forecast')).toMatchObject({ certain: { create: 1, update: 0, replace: 0 }, spared: [] })
  expect(await bench.marks('main.tf')).toEqual([expect.stringContaining('would create 1 resource')])
})

it('goes on drawing the graph when a typed count is beyond all limits', async () => {
  const bench = await planned(await applied(FILES))
  await bench.type('settings.yaml', 'subnets: 3000000000\n')
  expect((await bench.ask('view', OVERVIEW)).nodes.length).toBeGreaterThan(0)
  expect((await bench.ask('forecast'))?.certain.delete ?? 0).toBe(0)
})
